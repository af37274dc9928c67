"""Someone who plays at random at every table where they sit: by IQ, in chat, in the table's room, or encrypted."""

import asyncio
import time
from contextlib import suppress

import chess.variant

from tablehall.wire.protocol import MUC
from tablehall.wire.xml import element
from tests.faults.search.client import ASKING_SECONDS, SETBACKS, EncryptingClient
from tests.lab.person import PLAY
from tests.lab.process import PATIENCE

SURVEY_SECONDS = 3
RETYPING_SECONDS = 1.5
_VARIANTS = {"king-of-the-hill": "kingofthehill", "racing-kings": "racingkings", "three-check": "3check"}


class Player:
    def __init__(self, client, witness, chance):
        self.client, self.jid, self._witness, self._chance = client, client.bare, witness, chance
        self.encrypts = isinstance(client, EncryptingClient)
        self.is_leaving = False
        self.actions = 0
        client.witness = witness
        self._latest = {}  # By table, the last attempt.

    async def arrive(self):
        self.client.patience = 3 * PATIENCE
        await self.client.connect()
        await self.client.commands("help")
        if self.encrypts:
            self.client.says("help")
            async with asyncio.timeout(3 * PATIENCE):
                while not self.client.has_decrypted:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            self._witness.encrypting.add(self.jid)
        self.client.patience = ASKING_SECONDS

    async def seats(self):
        return (await self.client.commands("games")).data["tables"]

    async def play(self):
        surveyed = 0
        while True:
            await asyncio.sleep(self._chance.uniform(0.2, 0.8))
            with suppress(*SETBACKS):
                if not self.client.is_connected:
                    await self.client.connect()
                if time.monotonic() > surveyed + (1 if self.encrypts else SURVEY_SECONDS):  # Updates can be lost.
                    surveyed = time.monotonic()
                    await self._survey()
            for state in [*self.client.tables.values()]:
                with suppress(*SETBACKS):
                    await self._attend(state)

    async def _survey(self):
        listed = {one["table"]: one["jid"] for one in await self.seats()}
        for table in self.client.tables.keys() - listed.keys():
            del self.client.tables[table]
        for jid in listed.values():
            await self.client.looks(jid)

    async def _attend(self, state):
        view, roll = state.view, self._chance.random()
        players = [one and one["player"] for one in view["seats"]] if "seats" in view else view["players"]
        if state.status == "finished" or self.jid not in players:
            return
        seat, is_cash = players.index(self.jid), state.game == "poker" and "tournament" not in view
        own = view["seats"][seat] if "seats" in view else {}
        if is_cash and (self.is_leaving or roll < 0.005):
            await self.client.commands("stand", state.jid)
        elif own.get("out") and roll < 0.5:
            await self.client.commands("back" if own["stack"] else "rebuy", state.jid)
        elif seat in state.turn:
            await self._act(state)

    async def _act(self, state):
        last, roll = self._latest.get(state.table), self._chance.random()
        if last and last.seq == state.seq:
            if not last.is_typed:
                return await self._send(last, state)  # A repeat must never be played twice.
            if time.monotonic() < last.sent_at + RETYPING_SECONDS:
                return None
        words = self._move(state.view) if state.game == "chess" else self._bet(state.view)
        is_typed = words != "resign" and (self.encrypts or roll < 0.3)
        attempt = self._latest[state.table] = self._witness.attempt(self.jid, state, words, is_typed=is_typed)
        self.actions += 1
        if not is_typed:
            return await self._send(attempt, state)
        if roll < 0.1 and not self.encrypts:
            self.client.send(element("presence", element("x", xmlns=MUC), to=f"{state.room}/{self.client.name}"))
            return self.client.says(words, state.room)
        return self.client.says(f"{state.table} {words}", PLAY)

    async def _send(self, attempt, state):
        if not attempt.is_acknowledged:
            await self.client.acts(attempt.words, state)
            self._witness.acknowledge(attempt)
            if self._chance.random() < 0.1:  # As if the answer had been lost.
                await self.client.acts(attempt.words, state)

    def _move(self, view):
        name = view.get("variant") or "chess"
        board = chess.variant.find_variant(_VARIANTS.get(name, name))(view["fen"], chess960=bool(view.get("chess960")))
        if board.fullmove_number > 1 and (self.is_leaving or self._chance.random() < 0.06):
            return "resign"
        return self._chance.choice([*board.legal_moves]).uci()

    def _bet(self, view):
        is_bold = self._chance.random() < (0.2 if "tournament" in view else 0.05) or self.is_leaving
        if not view["legal"]:  # Outside the encrypted chat, only a spectator's view is to be had.
            is_level = view["bets"][view["players"].index(self.jid)] == max(view["bets"])
            return "all in" if is_bold else self._chance.choice(["check" if is_level else "call"] * 5 + ["fold"])
        passive = [verb for verb in view["legal"] if verb in ("check", "call")]
        verb = view["legal"][-1] if is_bold else self._chance.choice([*view["legal"], *passive * 3])
        if verb in ("bet", "raise", "complete"):
            return f"{verb} {view['max_raise' if is_bold else 'min_raise']}"
        return verb
