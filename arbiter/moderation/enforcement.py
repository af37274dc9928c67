"""Puts a sanction into effect on every arbiter, and tells the person concerned."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from arbiter.feature import Feature, NoteHandlers
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.sanctions import Kind, Sanction, Sanctions
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from arbiter.outbound.rpc import Question, Rpc
from arbiter.store.hall_time import HallTime
from arbiter.table.match_for_many import MatchForMany
from arbiter.table.player_contact import Contact
from components.runtime.xmpp import room_notes
from tablehall import Notice, Refusal, Text

MOST_TABLES = 1000


class SanctionChanged(Question):
    """Lobby to shard: this sanction is imposed, or with none it is lifted. The answer has `tables`, as in `Effect`."""

    of: Kind
    name: str
    sanction: Sanction | None


@dataclass
class Effect:
    tables: list[str]
    """The unfinished tables at which someone who is banned by this sanction sits."""
    unreached: list[str]
    """The shards that have not answered."""


@dataclass(eq=False)
class Enforcement(Feature):
    arbiters: Arbiters
    audiences: Audiences
    router: Router
    rpc: Rpc
    sanctions: Sanctions
    time: HallTime
    tables: TableIndex
    changes: TableChanges
    challenges: Challenges

    def notes(self) -> NoteHandlers:
        return {SanctionChanged: self._hear}

    async def impose(self, sanction: Sanction) -> Effect:
        return await self._everywhere(SanctionChanged(of=sanction.kind, name=sanction.name, sanction=sanction))

    async def lift(self, kind: Kind, name: str) -> Effect:
        return await self._everywhere(SanctionChanged(of=kind, name=name, sanction=None))

    def tell(self, account: str, sanction: Sanction) -> None:
        """Tells someone of a sanction on them. Their server keeps the message if they are offline."""
        notice = Notice("sanctioned", self.sanctions.explain(sanction), self.sanctions.facts(sanction))
        self._notify(account, notice)

    def tell_of_lifting(self, account: str, kind: Kind) -> None:
        """Tells someone that their sanction is over, since the message about it may still be waiting for them."""
        text = Text("The ban on you is lifted.") if kind == "ban" else Text("The mute on you is lifted.")
        self._notify(account, Notice.of("lifted", text, of=kind))

    def tell_of_cleared_name(self, guest: str) -> None:
        self._notify(guest, Notice.of("unnamed", Text("An administrator has taken away the name that you chose.")))

    def _notify(self, account: str, notice: Notice) -> None:
        self.router.tell(Contact(account, self.router.addresses.play), notice)

    async def _everywhere(self, change: SanctionChanged) -> Effect:
        effect = Effect(self._apply(change), [])

        async def pass_on(shard: str) -> None:
            own_ticket = SanctionChanged(of=change.of, name=change.name, sanction=change.sanction)
            try:
                if notice := (await self.rpc.ask(shard, own_ticket)).notice:
                    effect.tables += notice.data["tables"]
            except Refusal:
                effect.unreached.append(shard)

        await asyncio.gather(*map(pass_on, self.arbiters.others))
        return effect

    def _hear(self, lobby: str, change: SanctionChanged) -> None:
        self.rpc.answer(lobby, change.ticket, Notice.of("admin", Text("Done."), tables=self._apply(change)))

    def _apply(self, change: SanctionChanged) -> list[str]:
        """Makes the change here, and returns this arbiter's part of `Effect.tables`."""
        if (sanction := change.sanction) is None:
            self.sanctions.lift(change.of, change.name)
            return []
        self.sanctions.impose(sanction)
        if sanction.kind != "ban":
            return []
        self._turn_out_banned()
        self._unseat_banned()
        seats = ((table.id, one.jid) for table in self.tables.open for one in table.players)
        return [*{id: None for id, jid in seats if self.sanctions.covering("ban", jid) is sanction}][:MOST_TABLES]

    def _unseat_banned(self) -> None:
        """Takes all who are banned out of matches for three or more, where the others can play on without them."""
        for table in self.tables.unfinished:
            if isinstance(table, MatchForMany):
                with suppress(Refusal):  # A fault, which `changing` has logged.
                    for seat, jid in enumerate(table.seated):
                        if jid and table.status != "finished" and self.sanctions.holds("ban", jid):
                            with self.changes.changing(table):
                                table.expel(seat, self.time.now())

    def _turn_out_banned(self) -> None:
        """Puts all who are banned out of rooms, and removes their challenges."""
        for challenge in self.challenges:
            if self.sanctions.holds("ban", challenge.sender):
                self.challenges.remove(challenge)
        for room in self.audiences.rooms:
            for device in [*self.audiences.of(room)]:
                if ban := self.sanctions.covering("ban", device):
                    self.audiences.leave(room, device)
                    denial = room_notes.Deny(room=room, jid=device, text=self.sanctions.explain(ban))
                    self.router.to_rooms(denial, device)
