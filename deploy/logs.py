"""What the hall's processes log: plain lines or JSON, with no secret and no private card in either.

Our own messages name tables and addresses only. Other people's text, such as an exception's, can quote anything, so
a fault is logged as its type and the lines of code that led to it.
"""

import json
import logging
import re
import sys
import traceback
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE_BYTES = 10_000_000
SHORTEST_SECRET = 8  # Hiding a shorter one would garble ordinary words, and so give it away.
_QUIET = {
    "slixmpp": logging.CRITICAL,  # Even its errors quote stanzas.
    "tablehall.bot.seat": logging.ERROR,  # Its warnings quote an agent's words, such as the house's discards.
    "alembic": logging.WARNING,
}


class LogFormatter(logging.Formatter):
    """Formats a record as plain text or as JSON, with the secrets masked and exceptions' messages left out."""

    def __init__(self, service: str, secrets: Iterable[str], as_json: bool) -> None:
        super().__init__()
        self._service, self._as_json = service, as_json
        self._secrets = sorted((secret for secret in secrets if len(secret) >= SHORTEST_SECRET), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name == "asyncio":  # It goes on to quote a callback's arguments or a task's result.
            message = re.split(r"[(<\n]", message)[0]
        for secret in self._secrets:
            message = message.replace(secret, "[secret]")
        fault = _trace(record.exc_info[1]) if record.exc_info and record.exc_info[1] else ""
        if not self._as_json:
            line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {self._service} {record.levelname} {message}"
            return f"{line}\n{fault}" if fault else line
        event = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "component": self._service,
            "logger": record.name,
            "message": message,
        }
        return json.dumps(event | ({"traceback": fault} if fault else {}))


def _trace(error: BaseException) -> str:
    """The tracebacks of an exception and of those that led to it, the earliest first, without their messages."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.insert(0, link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    return "\n".join(
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(link.__traceback__))}{_name(link)}"
        for link in chain
    )


def _name(error: BaseException) -> str:
    kind = type(error).__qualname__
    if isinstance(error, ImportError) and error.name:
        return f"{kind}: {error.name}"
    return f"{kind}: {error.strerror}" if isinstance(error, OSError) and error.strerror else kind


def _show_warning(text: object, category: type[Warning], file: str, line: int, *_: object) -> None:
    """Logs a Python warning by its category and place, without its text."""
    logging.getLogger("warnings").warning("%s at %s:%d.", category.__name__, file, line)


def log_to_stderr(service: str, secrets: Iterable[str], as_json: bool) -> None:
    """Sets up logging for `serve`, with Python's warnings included."""
    _log(logging.StreamHandler(), LogFormatter(service, secrets, as_json))
    setattr(warnings, "showwarning", _show_warning)  # noqa: B010 - PokerKit's warnings name cards


def log_to_file(file: Path) -> None:
    """Sets up logging for `up`. Lines are written as they are, since its children have formatted their own."""
    _log(RotatingFileHandler(file, maxBytes=FILE_BYTES, backupCount=1, encoding="utf-8"), logging.Formatter())


def tell_operator(news: str, level: int = logging.WARNING) -> None:
    """Says something that the operator of a running `up` should know, in its log and on its terminal."""
    logging.getLogger(__name__).log(level, "%s", news)
    with suppress(OSError):  # A closed terminal is no reason to stop.
        print(news, file=sys.stderr)


def _log(handler: logging.Handler, formatter: logging.Formatter) -> None:
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    for name, level in _QUIET.items():
        logging.getLogger(name).setLevel(level)
