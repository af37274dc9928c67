"""The languages that the hall has. Each is one file here, such as `de.po`, and English needs none.

A catalogue is read when it is first asked for, and so is Babel. This package is shared inside the project, and is not
public.
"""

import asyncio
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from tablehall._plugins import registered
from tablehall.locales.catalogue import Catalogue as Catalogue

ENGLISH = "en"
FOLDER = Path(__file__).parent

_catalogues: dict[str, Catalogue] = {}
_reading = threading.Lock()


@cache
def codes() -> tuple[str, ...]:
    """The languages' codes, English first. One with a region is spelled as in `xml:lang`: "pt-BR"."""
    return ENGLISH, *sorted({file.stem for file in FOLDER.glob("[!.]*.po")} - {ENGLISH})


def matching(tag: str) -> str | None:
    """The language for a tag such as "de-AT", by dropping its last parts (RFC 4647 §3.4). None if there is none."""
    if tag in codes():
        return tag
    wanted = f"{tag.strip().lower().replace('_', '-')}-"
    return max((code for code in codes() if wanted.startswith(f"{code.lower()}-")), key=len, default=None)


def best(tags: Iterable[str]) -> str | None:
    """The language for the first of these tags that has one."""
    return next(filter(None, map(matching, tags)), None)


@cache
def name_of(code: str) -> str:
    """A language's name in itself, such as "Deutsch". It is its file's `Language-Team`, so Babel is not needed."""
    if code == ENGLISH:
        return "English"
    with suppress(OSError), (FOLDER / f"{code}.po").open(encoding="utf-8", errors="replace") as file:
        if team := re.search(r'^"Language-Team: ([^<\\\n]*[^<\\\s])', file.read(8192), re.MULTILINE):
            return team[1]
    return code


def names_of(code: str) -> set[str]:
    """What a language is called in each of the hall's languages."""
    from babel import Locale, UnknownLocaleError

    names = {name_of(code)}
    for reader in codes():
        with suppress(UnknownLocaleError, ValueError):
            names.add(Locale.parse(code, sep="-").get_display_name(Locale.parse(reader, sep="-")) or code)
    return names


def language(code: str) -> Catalogue | None:
    """A language's catalogue, with the installed games' in it. None for English, and for a code that has no file.

    The first call reads the files. Where games would wait for that, `load` first.
    """
    if code == ENGLISH or code not in codes():
        return None
    if code not in _catalogues:
        with _reading:
            if code not in _catalogues:
                _catalogues[code] = Catalogue(code, (folder / f"{code}.po" for folder in _folders()))
    return _catalogues[code]


def is_ready(code: str) -> bool:
    """Whether `language` would return at once."""
    return code in _catalogues or code == ENGLISH or code not in codes()


async def load(code: str) -> Catalogue | None:
    """The same as `language`, but any reading is done in a thread."""
    return language(code) if is_ready(code) else await asyncio.to_thread(language, code)


def _folders() -> Iterator[Path]:
    """The hall's folder of catalogues, and then `locales` beside each installed game's module."""
    yield FOLDER
    for point in registered("games").values():
        try:
            spec = find_spec(point.module)
        except Exception:  # A game that cannot be imported is reported when it is played.
            continue
        if spec and spec.origin:
            yield Path(spec.origin).parent / "locales"
