"""`tablehall doctor`. Each check returns what it found, or raises a `Failure` that says how to mend the fault."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha1
from typing import TYPE_CHECKING, Annotated
from xml.etree.ElementTree import ParseError

import typer

from components.runtime.config.settings import Settings, Xmpp, load
from deploy.options import Config
from deploy.stream import TIMEOUT_SECONDS, local_name, open_stream
from tablehall import Failure

if TYPE_CHECKING:
    from sqlalchemy import Engine

FAULTS_NAMED = 3


class Skipped(Exception):
    """A check has nothing to examine, or must wait until another's fault is mended."""


def doctor(
    config: Config = None,
    federation: Annotated[bool, typer.Option("--federation", help="Also check DNS and certificates.")] = False,
) -> None:
    """Find faults in a hall's set-up, and say how to mend each."""
    if not _report("settings", lambda: f"they are valid, for {load(config).domain}."):
        raise typer.Exit(1)
    settings = load(config)
    if settings.web.warning:
        _say("warning", "settings", settings.web.warning)
    passed = [_report(name, partial(check, settings)) for name, check in checks(settings).items()]
    if federation:
        passed += [_report("federation", partial(check_federation, jid)) for jid in settings.component_jids]
    raise typer.Exit(0 if all(passed) else 1)


def _report(name: str, check: Callable[[], str]) -> bool:
    """Runs a check and prints its line. Returns False only for a fault."""
    try:
        verdict, text = "ok", check()
    except Skipped as reason:
        verdict, text = "skipped", str(reason)
    except Failure as fault:
        verdict, text = "FAULT", str(fault)
    _say(verdict, name, text)
    return verdict != "FAULT"


def _say(verdict: str, name: str, text: str) -> None:
    print(f"{verdict:8}{name}: {text}", flush=True)


def check_database(settings: Settings) -> str:
    with _database(settings) as engine:
        return f"{engine.name} answers, and its schema is up to date."


def check_secret(component: str, settings: Settings) -> str:
    """Checks that the XMPP server knows this component and accepts its secret."""
    jid, where = f"{component}.{settings.domain}", f"{settings.xmpp.host}:{settings.xmpp.port}"
    advice = "Start the XMPP server, and give its component port as 'xmpp.host' and 'xmpp.port'."
    try:
        answer = _handshake(jid, settings.xmpp)
    except (OSError, UnicodeError) as error:
        raise Failure(f"no answer from {where} ({error}). {advice}") from None
    except (ParseError, StopIteration):
        answer = "no handshake"
    match answer:
        case "handshake":
            return f"{where} accepts the secret for {jid}."
        case "conflict":  # A server says so only to someone who has the secret.
            return f"{where} accepts the secret for {jid}, which is connected."
        case "not-authorized":
            advice = "Make 'xmpp.secret' and the server's the same. ejabberd also says this of a name that it lacks."
            raise Failure(f"{where} refuses the secret for {jid}. {advice}")
        case "host-unknown":
            raise Failure(f"{where} has no component {jid}. Add it to the XMPP server's configuration.")
    raise Failure(f"{where} does not answer as a component port does ({answer}). {advice}")


def check_websocket(settings: Settings) -> str:
    if settings.web.websocket is None:
        raise Skipped("'web.websocket' is not set, so browsers look the address up by XEP-0156.")
    from deploy import websocket

    return websocket.check(settings.web.websocket, next(iter(settings.login.guests), f"guest.{settings.domain}"))


def check_federation(jid: str) -> str:
    from deploy import federation

    return federation.check_certificate(jid, federation.locate(jid))


def check_ledger(settings: Settings) -> str:
    """Checks that the ledger of transfers accounts for every chip."""
    from components.runtime.db import ledger

    try:
        check_database(settings)
    except Failure:
        raise Skipped("mend the database first.") from None
    with _database(settings) as engine, engine.connect() as connection:
        faults = ledger.audit(connection)
    if faults:
        more = [f"and {len(faults) - FAULTS_NAMED} more"] if len(faults) > FAULTS_NAMED else []
        advice = "Stop every arbiter, keep a copy of the database, and undo any edit to it or restore a backup."
        raise Failure(f"{'; '.join(faults[:FAULTS_NAMED] + more)}. {advice}")
    return "every chip is accounted for."


def checks(settings: Settings) -> dict[str, Callable[[Settings], str]]:
    """The checks that always run, by name and in order."""
    return {
        "database": check_database,
        **{component: partial(check_secret, component) for component in settings.components},
        "websocket": check_websocket,
        "ledger": check_ledger,
    }


@contextmanager
def _database(settings: Settings) -> Iterator["Engine"]:
    """Opens the database. Raises a `Failure` if it is missing, out of date, unreadable or not in UTF-8."""
    from sqlalchemy.exc import SQLAlchemyError  # SQLAlchemy is slow to import, and `--help` loads every command.

    from components.runtime.db.database import connect, describe, encoding_fault, stored_revision
    from components.runtime.db.schema import REVISION

    engine = connect(settings.database)
    try:
        revision = stored_revision(engine)
        if fault := encoding_fault(engine):
            raise Failure(fault)
        if revision != REVISION:
            raise Failure("it is missing or out of date. Run 'tablehall migrate' with the same --config.")
        yield engine
    except SQLAlchemyError as error:
        raise Failure(f"cannot read the database: {describe(error)}. Restore it from a backup.") from None
    finally:
        engine.dispose()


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
