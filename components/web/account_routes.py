"""The routes under `/account/`, by which the hall's own page makes an account or sets a password.

Each takes JSON by POST, so no secret is in an address, and a link's preview in a chat app uses nothing up. A refusal
has a `condition`, a `code` and a `text`. The code names the field that is wrong, or says why a link does not work.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from pydantic import BaseModel, Field, ValidationError

from components.runtime.accounts import links, passwords
from components.runtime.config import own_file
from components.runtime.config.settings import Settings
from components.runtime.db.database import connect
from components.runtime.rate_limits import Limits, Rate
from components.runtime.refusals import CodedRefusal, code_of
from components.web.answers import UNCACHED, network_of, words_for
from components.web.registrar import Registrar
from tablehall import Json, Refusal, Text, UsageError

log = logging.getLogger(__name__)

T = TypeVar("T")
# It is generous, because a whole school class may share one address.
REQUESTS = Rate("account-requests", 200, 600, Text.in_context("too many", "requests from your network"))
ALL_REQUESTS = Rate("all-account-requests", 600, 60, Text.in_context("too many", "people are signing up"))
MOST_BYTES = 8192
_STATUS = {"malformed": 400, "forbidden": 403, "not-found": 404, "illegal": 409, "limited": 429, "unavailable": 503}
_Typed = Annotated[str, Field(max_length=1000)]


class _Form(BaseModel):
    """The fields of all the routes. Each reads those that it needs."""

    secret: _Typed | None = None
    name: _Typed = ""
    password: _Typed = ""
    old: _Typed = ""


class AccountRoutes:
    def __init__(self, settings: Settings, database_url: str) -> None:
        self._settings, self._engine = settings, connect(database_url)
        self._registrar = Registrar(settings, self._engine, partial(own_file.add_admin, settings))
        self._limits = Limits(settings.limits.enabled, time.monotonic)
        self._thread = ThreadPoolExecutor(1, "registrar")

    def routes(self) -> list[web.RouteDef]:
        steps = {"link": self._look, "join": self._join, "reset": self._reset, "password": self._change_password}
        return [web.post(f"/account/{name}", partial(self._answer, step)) for name, step in steps.items()]

    async def running(self, app: web.Application) -> AsyncIterator[None]:
        """For `cleanup_ctx`: undoes what a crash has left half done, and at the end lets the last request finish."""
        if self._settings.members.accounts:
            await self._in_turn(self._registrar.recover)
        yield
        self._thread.shutdown(cancel_futures=True)
        self._engine.dispose()

    def _look(self, form: _Form, client: str) -> dict[str, str | None]:
        return self._registrar.look(form.secret or "")._asdict()

    def _join(self, form: _Form, client: str) -> dict[str, str]:
        return {"account": self._registrar.join(form.secret, form.name, form.password, client)}

    def _reset(self, form: _Form, client: str) -> dict[str, str]:
        return {"account": self._registrar.reset(form.secret or "", form.password, client)}

    def _change_password(self, form: _Form, client: str) -> dict[str, str]:
        return {"account": self._registrar.change_password(form.name, form.old, form.password, client)}

    async def _answer(self, step: Callable[[_Form, str], object], request: web.Request) -> web.Response:
        try:
            self._require_own_page(request)
            self._limits.spend_all((REQUESTS, client := network_of(request)), (ALL_REQUESTS, ""))
            form = await _read(request)
            return web.json_response(await self._in_turn(partial(step, form, client)), headers=UNCACHED)
        except Refusal as refusal:
            return _refused(request, refusal)
        except (OSError, UsageError) as error:
            log.error("An account could not be stored: %s", error)
            text = Text("The hall could not store that. Try again, and tell its operator if this lasts.")
            return _refused(request, Refusal("unavailable", text))

    def _in_turn(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _require_own_page(self, request: web.Request) -> None:
        """Refuses another site's page, and one that came in the clear. A program names no origin, and is let in."""
        base = links.secure_base(self._settings)
        own = "{0.scheme}://{0.netloc}".format(urlsplit(base))
        if request.headers.get(hdrs.ORIGIN, own) not in (own, own.replace("//127.0.0.1:", "//localhost:")):
            raise CodedRefusal("forbidden", "origin", Text("Do this on the hall's own page, at {base}.", base=base))


def terms(settings: Settings) -> Json | None:
    """What the page must know of the hall's own accounts. None if it makes none."""
    if not settings.members.accounts:
        return None
    house = settings.house and settings.house.server  # The house logs in at the port that everyone does.
    server = house and {"host": urlsplit(settings.web.base).hostname, "port": house.port}
    return {"shortest": passwords.SHORTEST, "server": server}


async def _read(request: web.Request) -> _Form:
    """Only JSON is taken, which another site's form cannot send."""
    try:
        if request.content_type == "application/json":
            return _Form.model_validate_json(await request.clone(client_max_size=MOST_BYTES).read())
    except (ValidationError, web.HTTPRequestEntityTooLarge):
        pass
    raise Refusal("malformed", Text("That is too long, or is not what the hall's page sends. Reload the page."))


def _refused(request: web.Request, refusal: Refusal) -> web.Response:
    body = {"condition": refusal.condition, "code": code_of(refusal), "text": words_for(request, refusal.text)}
    return web.json_response(body, status=_STATUS[refusal.condition], headers=UNCACHED)
