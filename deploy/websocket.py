"""Whether a browser can get in as a guest at the WebSocket that the settings name (RFC 7395)."""

import asyncio
from xml.etree.ElementTree import Element, ParseError, fromstring

import aiohttp

from deploy.stream import TIMEOUT_SECONDS, local_name
from tablehall import Failure
from tablehall.wire.xml import element

_FRAMING = "urn:ietf:params:xml:ns:xmpp-framing"


def check(url: str, guests: str) -> str:
    """Says that the WebSocket offers anonymous login on the domain `guests`, or raises a `Failure`."""
    advice = "Check 'web.websocket', that the XMPP server has its WebSocket on, and that the proxy passes Upgrade on."
    try:
        answer = asyncio.run(_greet(url, guests))
    except aiohttp.ClientConnectorCertificateError as error:
        raise Failure(f"the certificate of {url} is refused ({error.certificate_error}). Mend the proxy's.") from None
    except aiohttp.ClientResponseError as error:
        raise Failure(f"{url} answers HTTP {error.status}, and is no WebSocket. {advice}") from None
    except (aiohttp.ClientError, OSError, TypeError, ParseError) as error:
        raise Failure(f"no XMPP from {url} ({str(error) or 'timed out'}). {advice}") from None
    if not any(mechanism.text == "ANONYMOUS" for mechanism in answer.iterfind(".//{*}mechanism")):
        why = local_name(answer[0]) if local_name(answer) == "error" and len(answer) else "no anonymous login"
        advice = "Add that anonymous host to the XMPP server, or name yours first in 'login.guests'."
        raise Failure(f"{url} takes no guests on {guests} ({why}). {advice}")
    return f"{url} takes guests on {guests}."


async def _greet(url: str, guests: str) -> Element:
    """Opens a stream to the domain `guests`, and returns the server's features or its stream error."""
    async with (
        asyncio.timeout(TIMEOUT_SECONDS),
        aiohttp.ClientSession() as http,
        http.ws_connect(url, protocols=["xmpp"]) as socket,
    ):
        await socket.send_str(element("open", xmlns=_FRAMING, to=guests, version="1.0"))
        while local_name(answer := fromstring(await socket.receive_str())) == "open":
            pass
        return answer
