"""Saves a bot's games in a folder: a file for each table, as the hall exports it."""

import asyncio
import contextlib
import itertools
import logging
import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from tablehall._client import Client
from tablehall._failure import UsageError
from tablehall._plugins import load_game
from tablehall._refusal import PASSING, Refusal
from tablehall.bot.seat import is_over
from tablehall.wire.protocol import State
from tablehall.wire.session import pauses

log = logging.getLogger(__name__)

SITTING_SECONDS = 60.0
"""How often a table that deals game after game is saved while the bot sits there."""


@dataclass
class _Progress:
    saved_at: float
    page: int = 1
    """The last page of the export that was saved. Only that one can grow."""
    offset: int = 0
    """Where it begins in the file."""


class Archive:
    def __init__(self, client: Client, folder: Path) -> None:
        """Raises a `UsageError` if nothing can be written in the folder."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise UsageError(f"cannot save games in {folder} ({error.strerror}). Name another folder.") from None
        self._client, self._folder = client, folder
        self._unsaved: dict[str, State] = {}
        self._progress: dict[str, _Progress] = {}
        self._woken = asyncio.Event()

    def note(self, state: State) -> None:
        """Takes each state of the bot's tables."""
        if (is_over(state) or state.view.get("outcome")) and state.table.isalnum() and load_game(state.game).suffix:
            self._unsaved[state.table] = state
            progress = self._progress.setdefault(state.table, _Progress(monotonic()))
            if _is_due(state, progress):
                self._woken.set()

    async def run(self) -> None:
        """Saves each table when it is due, until cancelled."""
        while True:
            await self._woken.wait()
            self._woken.clear()
            await self._save_all([one for one in self._unsaved.values() if _is_due(one, self._progress[one.table])])

    async def flush(self, seconds: float) -> None:
        """Saves what is left after `run` has ended, and names what could not be saved in that time."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._save_all(list(self._unsaved.values()))
        for table in self._unsaved:
            log.warning('The last games at %s are not saved. The hall gives them for "export %s".', table, table)

    async def _save_all(self, states: list[State]) -> None:
        for state in states:
            path = self._folder / f"{state.table}.{load_game(state.game).suffix}"
            try:
                if await self._save(state, path, self._progress[state.table]) and is_over(state):
                    log.info("Saved %s.", path)
            except (OSError, Refusal) as error:
                log.error("Cannot save %s: %s", path, error)
            if self._unsaved[state.table] is state:
                del self._unsaved[state.table]
                if is_over(state):
                    del self._progress[state.table]

    async def _save(self, state: State, path: Path, progress: _Progress) -> bool:
        """Replaces the file in one step, and fetches only the pages that it lacks. False if there are no games."""
        progress.saved_at = monotonic()
        kept = await asyncio.to_thread(_start_of, path, progress.offset)
        if len(kept) < progress.offset:  # Someone has moved the file away.
            kept, progress.page, progress.offset = b"", 1, 0
        pages: list[bytes] = []
        for number in itertools.count(progress.page):
            record, more = await self._page(state, number)
            pages.append(record.encode())
            if not more:
                break
        if not any(pages):
            return False
        whole = kept + b"".join(pages)
        _replace(path, whole)
        progress.page, progress.offset = number, len(whole) - len(pages[-1])
        return True

    async def _page(self, state: State, number: int) -> tuple[str, bool]:
        """A page's records, and whether more follow. Without its number, the hall might send a game in play."""
        retries = pauses()
        while True:
            try:
                notice = await self._client.command(f"export {state.table} {number}")
            except Refusal as refusal:
                if refusal.condition == "not-found":
                    return "", False
                if refusal.condition not in PASSING:
                    raise
                await asyncio.sleep(next(retries))
            else:
                return (notice.data["record"], notice.data["more"]) if notice else ("", False)


def _is_due(state: State, progress: _Progress) -> bool:
    return is_over(state) or monotonic() - progress.saved_at >= SITTING_SECONDS


def _start_of(path: Path, size: int) -> bytes:
    return path.read_bytes()[:size] if size and path.exists() else b""


def _replace(path: Path, data: bytes) -> None:
    (unfinished := path.with_name(f".{path.name}.part")).write_bytes(data)
    unfinished.replace(path)
