"""The web component: puts its routes together, and runs its HTTP server."""

import asyncio
import logging
import os
from contextlib import closing

from aiohttp import web
from aiohttp.typedefs import Handler
from sqlalchemy.exc import SQLAlchemyError

from components.runtime import recognition
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.worker import Busy, JobLost, Worker
from components.web import hall_key, page, pictures
from components.web.account_routes import AccountRoutes
from components.web.answers import Unserved, in_language
from components.web.archive import Archive
from components.web.clubs import Clubs
from components.web.exports import Exports
from components.web.health import Health
from components.web.metrics import Metrics
from components.web.reviews import Reviews
from components.web.tournaments.routes import TournamentRoutes
from tablehall import Text, UsageError

log = logging.getLogger(__name__)

MOST_JOBS = 200
HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


@web.middleware
async def _unavailable(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answers 503 when a handler cannot use the database or its worker."""
    try:
        return await handler(request)
    except SQLAlchemyError:
        raise Unserved(web.HTTPServiceUnavailable, Text("The database does not answer. Try again shortly.")) from None
    except Busy:
        text = Text("The hall is busy with other requests like this one. Try again shortly.")
        raise Unserved(web.HTTPServiceUnavailable, text, {"Retry-After": "5"}) from None
    except JobLost as error:
        log.error("A job failed: %s", error)
        raise Unserved(web.HTTPServiceUnavailable, Text("That cannot be read just now. Try again shortly.")) from None


def application(settings: Settings, database: Database) -> web.Application:
    """The application with every route, and with the security headers on every response."""
    headers = HEADERS | {"Content-Security-Policy": page.policy(settings)}

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        for name, value in headers.items():
            response.headers.setdefault(name, value)  # The logo has a stricter policy of its own.
        response.headers.update(recognition.answer(settings, request.headers))

    # Each has a worker of its own, so that a flood of one kind delays no other.
    workers: list[Worker] = []
    workers += [Worker(database, most_jobs=MOST_JOBS, team=workers) for _ in range(4)]
    for_downloads, for_replays, for_pictures, for_tournaments = workers

    async def close_workers(app: web.Application) -> None:
        for worker in workers:
            worker.close()

    pages = page.ClientPage(settings, database)
    # A handler is cancelled when its client leaves, which takes its job out of the worker's queue.
    app = web.Application(
        middlewares=[in_language, _unavailable, pages.unknown_addresses], handler_args={"handler_cancellation": True}
    )
    app.on_cleanup.append(close_workers)
    app.on_response_prepare.append(add_headers)
    app.add_routes([*pages.routes(), *Archive(settings, database, for_replays).routes()])
    accounts = AccountRoutes(settings, database.url)
    app.cleanup_ctx.append(accounts.running)
    app.add_routes(accounts.routes())
    reviews = Reviews(settings, database, for_replays)
    app.cleanup_ctx.append(reviews.running)
    app.add_routes(reviews.routes())
    health = Health(database, settings.components)
    app.add_routes([web.get("/healthz", health.get), web.get("/metrics", Metrics(health).get)])
    app.router.add_get(hall_key.ROUTE, hall_key.HallKey(settings, database).get)
    exports = Exports(settings, database, for_downloads)
    app.router.add_get("/games/{table:[a-zA-Z0-9]+}.{suffix}", exports.table)
    app.router.add_get("/players/{jid}.{suffix:[a-z]+}", exports.player)
    app.add_routes(TournamentRoutes(settings, database, for_tournaments, exports).routes())
    app.add_routes(Clubs(settings, database).routes())
    get_picture = pictures.Pictures(settings, for_pictures).get
    app.add_routes([web.get(pictures.ROUTE, get_picture), web.get(pictures.ENCRYPTED_ROUTE, get_picture)])
    return app


async def serve(settings: Settings) -> None:
    """Runs the web component until cancelled. Raises `UsageError` if it cannot listen on its address."""
    host, port = settings.web.listen
    with closing(Database(settings.database)) as database:
        runner = web.AppRunner(application(settings, database), access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                advice = "Stop what is using it, or change 'listen' under [web]."
                raise UsageError(f"cannot listen on {host}:{port}: {os.strerror(error.errno or 0)}. {advice}") from None
            await asyncio.Future()
        finally:
            await runner.cleanup()
