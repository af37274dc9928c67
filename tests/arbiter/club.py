"""Stages the situations of `phrasings.txt`, and reports what a player's words have done in one."""

import itertools
from pathlib import Path
from typing import NamedTuple

from arbiter.live.changes import FINISHED_SECONDS
from components.runtime.xmpp import room_notes
from tablehall.wire.protocol import read_notice, read_state
from tests.arbiter.card_room import to_act
from tests.arbiter.stage import DESK, HOUSE, play

NOTHING = "nothing"
_clubs = itertools.count()
_ITALIAN = "e4 e5 Nf3 Nc6 Bc4 d5"
_ROOMS = {"lobby-room": "challenged", "chess-room": "draw-offered", "poker-room": "poker-facing"}


class Phrasing(NamedTuple):
    situation: str
    typed: str
    meant: str


def read_phrasings(text):
    lines = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    return [Phrasing(*(part.strip() for part in line.split(" | "))) for line in lines]


PHRASINGS = read_phrasings(Path(__file__).with_name("phrasings.txt").read_text(encoding="utf-8"))


class Club:
    """Ana and the people around her. Each club has domains of its own, so that many can share one hall."""

    def __init__(self, hall):
        number = next(_clubs)
        self.hall, self.home, self.far = hall, f"club{number}.example", f"far{number}.example"
        self.fields, self.room = {"site": "https://hall.example"}, None

    async def stage(self, situation):
        self.hall.sent.clear()
        names = ("ana", "ben", "cara", "dev")
        self.ana, self.ben, cara, dev = [await self.hall.person(f"{name}@{self.home}") for name in names]
        self.eli = await self.hall.person(f"eli@{self.far}")
        for opponent in (self.ben, self.eli):
            await self._game(opponent, "chess 5+3 white", "e4 e5 resign")
        self._past = {state.table for state in self.ana.states}
        await self.hall.wait(FINISHED_SECONDS)
        await cara.says(f"challenge {dev.bare} chess")
        await dev.says("accept")
        self.fields["theirs"] = cara.state.table
        await self._set_up(_ROOMS.get(situation, situation))
        if situation in _ROOMS:
            self.room = "lobby" if situation == "lobby-room" else self.ana.state.table
            await self.ana.joins(self.room)
        return self

    async def _set_up(self, situation):
        ana, ben = self.ana, self.ben
        match situation:
            case "idle":
                pass
            case "seeking":
                await ana.says("seek chess 5+3")
            case "challenged":
                await ben.says(f"challenge {ana.bare} chess 5+3")
            case "seek-waits":
                self.fields["seek"] = (await ben.commands("seek chess 5+3")).data["id"]
            case "table-waits":
                await ben.says("open chess")
                self.fields |= {"table": ben.state.table, "address": ben.state.jid, "room": ben.state.room}
            case "chess-turn":
                await self._game(ben, "chess 5+3 white", _ITALIAN)
            case "two-games":
                await self._game(self.eli, "chess 3 days white", "d4 d5 c4 e6")
                await self._set_up("chess-turn")
            case "chess-wait" | "draw-offered" | "game-over":
                await self._set_up("chess-turn")
                last = {"chess-wait": (ana, "exd5"), "draw-offered": (ben, "draw"), "game-over": (ben, "resign")}
                await last[situation][0].says(last[situation][1])
            case "poker-free":
                await self._game(ben, "poker 1/2", "")
                assert ben.state.my_turn, "Ben must have the button."
                for words in ("raise 10", "call"):
                    await to_act([ana, ben]).says(words)
            case "poker-facing":
                await self._set_up("poker-free")
                await play(ana, ben, "check 10")
            case _:
                raise ValueError(situation)

    async def _game(self, opponent, terms, moves):
        await self.ana.says(f"challenge {opponent.bare} {terms}")
        await opponent.says("accept")
        await play(self.ana, opponent, moves)

    async def outcome(self, words):
        """Has Ana type the words, and returns all that they have changed or shown. A refusal or a hint is nothing."""
        words = words.replace("example.org", self.home).replace("example.net", self.far).format_map(self.fields)
        before = self._facts()
        self.hall.sent.clear()
        await (self.ana.says_in(self.room, words) if self.room else self.ana.says(words, DESK))
        notices = [*map(read_notice, self.ana.stanzas), *(tell.notice for tell in self.hall.notes(room_notes.Tell))]
        told = {self._about(one) for one in notices if one and one.kind not in ("refused", "hint")}
        shown = {f"shown {self._label(state.table)}" for state in map(read_state, self.ana.stanzas) if state}
        changed = {f"now {fact}" for fact in self._facts() - before} | {
            f"was {fact}" for fact in before - self._facts()
        }
        await self._withdraw()
        return sorted(one.replace(self.home, "home").replace(self.far, "far") for one in told | shown | changed)

    async def _withdraw(self):
        """Leaves nothing open with which the next club could be paired."""
        for sent in self.hall.hall.challenges:
            self.hall.hall.challenges.remove(sent)
        for table in self.hall.hall.tables.open_of(self.ana.bare):
            if table.has_room:
                await self.ana.says(f"{table.id} stand")

    def _facts(self):
        hall, ana = self.hall.hall, self.ana.bare
        preferences = hall.profiles[ana].preferences
        facts = {f"blocks {preferences.blocked}, stopped {preferences.stopped}, style {preferences.look}"}
        facts |= {f"{one.sender} asks {one.opponent} for {one.terms.title} {one.side}" for one in hall.challenges}
        for table in hall.tables.of(ana):
            if table.id in self._past and table.status == "finished" and not table.state.offer:
                continue  # It may have been brought back into memory, to look for an offer.
            label, player, offer = self._label(table.id), table.player(table.seat_of(ana)), table.state.offer
            facts.add(f"{label} is {table.status}, sits out {player.out_since is not None}, leaves {player.leaving}")
            facts.add(f"{label} has the offer {offer and (offer.kind, table.player(offer.seat).jid)}")
            if table.play:
                facts |= {f"{label} action {number} {entry.action}" for number, entry in enumerate(table.play.log)}
                facts.add(f"{label} ended by {table.play.outcome and table.play.outcome.reason}")
        return facts

    def _about(self, notice):
        data = notice.data
        table = data.get("table") and self._label(data["table"])
        topic = notice.text[:80] if notice.kind == "help" else None
        return f"told {notice.kind} {table or data.get('jid')} {data.get('pool')} {topic}"

    def _label(self, id):
        """A name for a table that is the same in every club."""
        if (table := self.hall.hall.tables.get(id)) is None:
            return "an old table"
        others = {"the house" if jid in HOUSE else jid for jid in table.addresses if jid and jid != self.ana.bare}
        return f"{table.terms.title} with {sorted(others)}"


async def score(hall, phrasings):
    """The phrasings that did nothing though something was meant, and those that did something else."""
    for account in HOUSE:
        await hall.person(account)
    expected, missed, wrong = {}, [], []
    for one in phrasings:
        if one.meant != NOTHING and (one.situation, one.meant) not in expected:
            expected[one.situation, one.meant] = await (await Club(hall).stage(one.situation)).outcome(one.meant)
        done = await (await Club(hall).stage(one.situation)).outcome(one.typed)
        if done and done != expected.get((one.situation, one.meant)):
            wrong.append((one, done, expected.get((one.situation, one.meant))))
        elif not done and one.meant != NOTHING:
            missed.append(one)
    return missed, wrong
