"""Whether the web service runs, whether `web.url` leads to it and to no other, and whether it hides the metrics."""

import asyncio
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp

from components.runtime import recognition
from deploy.doctor import http_client
from deploy.doctor.check import Check, Skipped
from deploy.doctor.hall import Hall
from deploy.reach import endpoint
from tablehall import Failure
from tablehall.wire.stream import is_loopback

_ON_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class _Page(NamedTuple):
    status: int
    is_ours: bool


def check_service(hall: Hall, url: Check[str]) -> str:
    host, port = hall.settings.web.listen
    where = endpoint(_ON_LOOPBACK.get(host, host), port)
    try:
        page = _get(hall, f"http://{where}/healthz", hall.how_to_start("web"))
    except Failure:
        if url.result_if_any():
            raise Skipped(f"it runs, but not at {where} as seen from this machine.") from None
        raise
    if not page.is_ours:
        advice = "If 'domain' or 'xmpp.secret' has changed, restart the services. Otherwise change 'web.listen'."
        raise Failure(f"what answers at {where} is not the web service of these settings. {hall.advice(advice)}")
    return f"it answers at {where}."


def check_url(hall: Hall) -> str:
    if (url := hall.settings.web.url) is None:
        raise Skipped(f"it is not set, so players are given links to {hall.settings.web.base}.")
    if hall.folder:
        advice = f"Check its DNS record and the firewall, and see {hall.folder.log}."
    else:
        advice = "Check 'web.url' and its DNS record, and that the proxy runs and passes requests to 'web.listen'."
    if not (page := _get(hall, f"{url}/healthz", advice)).is_ours:
        raise Failure(f"{url} answers (HTTP {page.status}), but not as this hall. {advice}")
    return f"{url} leads to this hall."


def check_metrics(hall: Hall, url: Check[str]) -> str:
    base = hall.settings.web.base
    if hall.settings.web.url is None:
        if is_loopback(hall.settings.web.listen.host):
            return "only this machine can read them."
        advice = "Listen on loopback, behind a proxy that hides /metrics, and set 'web.url'."
        raise Failure(f"whoever can play at {base} can read /metrics. {advice}")
    url.needed("mend 'web.url' first.")
    page = _get(hall, f"{base}/metrics", "Have the proxy answer 404 there.")
    if not (page.is_ours and page.status == 200):
        return f"{base}/metrics is hidden."
    if is_loopback(urlsplit(base).hostname or ""):
        return "only this machine can read them."
    raise Failure(f"{base}/metrics is public. Have the proxy answer 404 there, as the template nginx.conf does.")


def _get(hall: Hall, url: str, advice: str) -> _Page:
    """Asks for a page, and follows no redirect. Raises a `Failure` with the advice if nothing answers."""
    question, answer = recognition.question_and_answer(hall.settings)

    async def get() -> _Page:
        async with (
            http_client.client(hall) as http,
            http.get(url, headers={recognition.HEADER: question}, allow_redirects=False) as page,
        ):
            return _Page(page.status, page.headers.get(recognition.HEADER) == answer)

    try:
        return asyncio.run(get())
    except (aiohttp.ClientError, OSError, ValueError) as error:
        why = error.strerror if isinstance(error, OSError) else str(error)
        raise Failure(f"no answer from {url} ({why or 'timed out'}). {advice}") from None
