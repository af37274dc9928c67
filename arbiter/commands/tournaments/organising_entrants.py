"""An organiser's commands about who plays: removing someone, letting them back, and adding the house's bots."""

from dataclasses import dataclass

from arbiter.commands.definition import Parameter, lobby_command
from arbiter.commands.paging import first_few
from arbiter.commands.parameters import WHOLE_NAME
from arbiter.commands.tournaments.organiser_choice import LEADING_ID, OrganiserChoice, named_among
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.lobby.seating import Seating
from arbiter.players.profiles import Profiles
from arbiter.table.player_contact import Contact
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.model import Tournament
from arbiter.tournaments.text import see_standings
from tablehall import Notice, Refusal, Text


def _read_count(word: str) -> int:
    if not (word.isascii() and word.isdigit() and 1 <= len(word) <= 4 and int(word)):
        raise Refusal("malformed", Text('"{word}" is no number of bots. Write one from 1, or leave it out.', word=word))
    return int(word)


@dataclass(eq=False)
class OrganisingEntrants(Feature):
    profiles: Profiles
    seating: Seating
    topology: Topology
    announcer: Announcer
    entries: Entries
    organiser_choice: OrganiserChoice

    @lobby_command(
        "remove player",
        Text("put someone out of your tournament"),
        LEADING_ID,
        WHOLE_NAME,
        example="remove player k3x9pq1 ben",
    )
    async def remove(self, call: Call, id: str | None, who: str) -> Notice:
        tournament, who = await self.organiser_choice.directed_with(call, id, "remove player", who)
        jid = named_among(call, who, (one.jid for one in tournament.entrants.values()))
        await self.profiles.fetch([jid] if jid else ())
        self.organiser_choice.check(tournament, "remove player")
        if (entrant := tournament.entrant(jid or "")) is None or entrant.status in ("removed", "out"):
            text = Text('Nobody called "{word}" is in {name}.', word=who, name=tournament.name)
            raise Refusal("not-found", text.with_advice(see_standings(tournament)))
        own = tournament.entrant(call.player)
        if tournament.plan.fee and tournament.status == "playing" and own and own.status == "in":
            text = Text("You are playing for its prizes, so you cannot remove a rival. An administrator can.")
            raise Refusal("forbidden", text)
        self.entries.remove(tournament, entrant)
        game = Text("The game in play goes on, and counts.") if tournament.is_at_a_table(entrant) else None
        told = Text("You have been removed from {name}.", name=tournament.name)
        facts = {"tournament": tournament.id, "jid": entrant.jid}
        self.announcer.tell(entrant, Notice("player-removed", Text.joined(" ", (told, game)), facts))
        self.organiser_choice.done(call, tournament, f"remove player {tournament.id} {entrant.jid}", entrant.jid)
        done = Text("{who} is removed from {name}, and cannot join again.", who=entrant.jid, name=tournament.name)
        advice = Text('Type "readmit player {id} {who}" to undo that.', id=tournament.id, who=entrant.jid)
        return Notice("player-removed", Text.joined(" ", (done, game)).with_advice(advice), facts)

    @lobby_command(
        "readmit player",
        Text("let someone whom you have removed join again"),
        LEADING_ID,
        WHOLE_NAME,
        example="readmit player k3x9pq1 ben",
    )
    async def readmit(self, call: Call, id: str | None, who: str) -> Notice:
        tournament, who = await self.organiser_choice.directed_with(call, id, "readmit player", who)
        self.organiser_choice.check(tournament, "readmit player")
        if (jid := named_among(call, who, tournament.removed)) is None:
            advice = Text("Choose from: {names}.", names=first_few(", ", sorted(tournament.removed)))
            raise Refusal("not-found", Text('Nobody called "{word}" has been removed.', word=who).with_advice(advice))
        self.entries.readmit(tournament, jid)
        self.organiser_choice.done(call, tournament, f"readmit player {tournament.id} {jid}", jid)
        text = Text("{who} may join {name} again.", who=jid, name=tournament.name)
        advice = Text('Ask them to type "join {id}".', id=tournament.id)
        return Notice.of("player-readmitted", text.with_advice(advice), tournament=tournament.id, jid=jid)

    @lobby_command(
        "add bots",
        Text("enter the house's bots in your tournament"),
        LEADING_ID,
        Parameter(Text.in_context("parameter", "COUNT"), _read_count, optional=True),
        example="add bots k3x9pq1 2",
    )
    async def add_bots(self, call: Call, id: str | None, count: int | None) -> Notice:
        tournament = await self.organiser_choice.directed(call, id, "add bots")
        self.organiser_choice.check(tournament, "add bots")
        bots = self._free_bots(tournament, count or 1)
        async with self.topology.holding(*(bot.player for bot in bots), needed=tournament.plan.fee > 0):
            self.organiser_choice.check(tournament, "add bots")
            added = [self.entries.join_house(tournament, bot).jid for bot in bots]
        self.organiser_choice.done(call, tournament, f"add bots {tournament.id} {len(added)}")
        text = Text("The house enters {bots} in {name}.", bots=first_few(", ", added), name=tournament.name)
        return Notice.of(
            "bots-added", text.with_advice(see_standings(tournament)), tournament=tournament.id, bots=added
        )

    def _free_bots(self, tournament: Tournament, count: int) -> list[Contact]:
        """So many of the house's bots that are online and not entered. Raises a `Refusal` if they cannot all enter."""
        bots = self.seating.house_bots(but=[one.jid for one in tournament.entrants.values()])
        most = min(len(bots), self.entries.most_entrants(tournament) - len(tournament.entrants))
        if not bots:
            raise Refusal("illegal", Text("The house has no more bots just now."))
        if count > most:
            text = Text.plural("Only {count} more bot can enter.", "Only {count} more bots can enter.", most)
            advice = Text('Type "add bots {id} {most}".', id=tournament.id, most=most)
            raise Refusal("illegal", text.with_advice(advice) if most else Text("That tournament is full."))
        return bots[:count]
