"""Whether each component runs and answers. Only for one that does not is its secret tried, to find out why."""

import socket
import time
from hashlib import sha1
from xml.etree.ElementTree import ParseError

from sqlalchemy import Engine, select

from components.runtime.config.settings import Settings, Xmpp
from components.runtime.db import heartbeat
from components.runtime.db.heartbeat import SILENT_SECONDS, Beat
from components.runtime.db.schema import heartbeats
from deploy.doctor import storage
from deploy.doctor.check import TIMEOUT_SECONDS, Check, Skipped
from deploy.doctor.guest import Visit
from deploy.doctor.hall import Hall
from deploy.doctor.stream import local_name, open_stream
from tablehall import Failure

POLL_SECONDS = 0.1


def listen_for_beats(settings: Settings, database: Check[str]) -> dict[str, Beat]:
    """The heartbeats that are written from now on, by component. One that has just been killed has none."""
    database.needed(storage.MEND_FIRST)
    with storage.opened(settings) as engine:
        (before, _), deadline = _read_beats(engine), time.monotonic() + SILENT_SECONDS
        while True:
            times, beats = _read_beats(engine)
            running = {name for name, beat in beats.items() if beat != heartbeat.STOPPED}
            renewed = {name for name in running if times.get(name) != before.get(name)}
            if renewed == running or time.monotonic() > deadline:
                return {name: beats[name] for name in renewed}
            time.sleep(POLL_SECONDS)


def _read_beats(engine: Engine) -> tuple[dict[str, float], dict[str, Beat]]:
    with engine.connect() as connection:
        times = connection.execute(select(heartbeats.c.component, heartbeats.c.beat_at))
        return {row.component: row.beat_at for row in times}, heartbeat.read(connection)


def check(hall: Hall, component: str, listening: Check[dict[str, Beat]], visiting: Check[Visit]) -> str:
    """Judges a component by its heartbeat, and by what answers a guest at its address."""
    jid, beats, visit = f"{component}.{hall.settings.domain}", listening.result_if_any(), visiting.result_if_any()
    identity, beat = visit.identities.get(jid) if visit else None, (beats or {}).get(component)
    if identity and not identity.is_ours:
        advice = "Move that service, or give the hall a domain of its own (docs/own-server.md)."
        raise Failure(f"another service ({identity.name[:60]!r}) answers at {jid} in the hall's place. {advice}")
    if beat and beat.trouble:
        raise Failure(f"{jid} runs, but {beat.trouble}. Check the XMPP server and the database, and read its log.")
    if identity and beats is not None and not beat:
        advice = "Check that it runs with this 'database', and can write to it."
        raise Failure(f"{jid} answers, but stores no heartbeat. {hall.advice(advice)}")
    if identity:
        return f"{jid} runs, and answers a guest."
    if beat and visit:
        advice = "Check that it is attached to the XMPP server that 'web.websocket' leads to."
        raise Failure(f"{jid} runs, but does not answer a guest. {hall.advice(advice)}")
    if beat:
        return f"{jid} runs, and the XMPP server carries its stanzas."
    if beats is None and visit is None:
        raise Skipped(storage.MEND_FIRST)
    raise Failure(_why_silent(hall, component, jid))


def _why_silent(hall: Hall, component: str, jid: str) -> str:
    """Connects as a component that shows no sign of life, and says what that tells."""
    server = hall.settings.xmpp
    where = f"{server.host}:{server.port}"
    advice = hall.advice("Start the XMPP server, and give its component port as 'xmpp.host' and 'xmpp.port'.")
    try:
        answer = _handshake(jid, server)
    except (OSError, UnicodeError) as error:
        return f"{jid} is offline, and there is no answer from {where} ({error}). {advice}"
    except ParseError:
        answer = "no handshake"
    match answer:
        case "handshake":
            return f"{jid} is not running, though {where} accepts its secret. {hall.how_to_start(component)}"
        case "conflict":  # A server says so only to someone who has the secret.
            advice = "If it hangs, restart it. Otherwise check that it runs with this 'database', and can write to it."
            return f"{jid} is connected, but stores no heartbeat. {hall.advice(advice)}"
        case "not-authorized":
            advice = "Make 'xmpp.secret' and the server's the same. ejabberd also says this of a name that it lacks."
            return f"{where} refuses the secret for {jid}. {advice}"
        case "host-unknown":
            advice = "Add it to the XMPP server's configuration, unless a service of yours has that name."
            return f"{where} has no component {jid}. {advice}"
    return f"{where} does not answer as a component port does ({answer}). {advice}"


def _handshake(jid: str, server: Xmpp) -> str:
    """Makes the handshake of XEP-0114 §3, and returns "handshake" or the condition of the stream error.

    The stream ends in the same write, so the server has no moment in which to send us a component's stanzas.
    """
    with socket.create_connection((server.host, server.port), TIMEOUT_SECONDS) as link:
        elements = open_stream(link, "jabber:component:accept", jid)
        header = next(elements)
        digest = sha1((header.get("id", "") + server.secret.get_secret_value()).encode()).hexdigest()
        link.sendall(f"<handshake>{digest}</handshake></stream:stream>".encode())
        answer = next(elements)
        return local_name(next(elements) if local_name(answer) == "error" else answer)
