"""Opens a table for each pairing that needs one, a few in each commit, and tells its two players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from arbiter.feature import Spawn
from arbiter.hall.topology import Topology
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.sanctions import Sanctions
from arbiter.lobby.seating import Seating
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from arbiter.table.match_policy import Policy
from arbiter.table.play import FIRST_MOVE_SECONDS
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.formats.arena_scores import MOVES_FOR_BERSERK
from arbiter.tournaments.model import Entrant, Pairing, Result, Tournament
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.results import skip_earlier_games
from arbiter.tournaments.text import name_for, occasion, write_wait
from components.runtime.titles import side_name
from tablehall import Notice, Text

OPENED_AT_ONCE = 8
_FORFEITS: dict[tuple[bool, ...], Result] = {
    (True, False): "first-by-forfeit",
    (False, True): "second-by-forfeit",
    (False, False): "double-forfeit",
}


@dataclass(eq=False)
class PairingTables:
    journal: Journal
    profiles: Profiles
    sanctions: Sanctions
    guest_rights: GuestRights
    seating: Seating
    topology: Topology
    registry: Registry
    announcer: Announcer
    endings: Endings
    spawn: Spawn
    on_forfeits: Callable[[Tournament, Sequence[Pairing]], None]
    """Is given the pairings that have been decided without a table."""
    _opening: set[Tournament] = field(default_factory=set)

    def open_due(self, tournament: Tournament) -> None:
        """Begins to open the tables that are due. A pause or a drain holds them back."""
        if tournament not in self._opening and self._due(tournament):
            self._opening.add(tournament)
            self.spawn(self._open_all(tournament))

    def may_play(self, player: str) -> bool:
        return not self.sanctions.holds("ban", player) and self.guest_rights.has(player, "play")

    def _due(self, tournament: Tournament) -> list[Pairing]:
        if tournament.paused or not (self.seating.is_open and self.registry.has(tournament)):
            return []
        return [pairing for pairing in tournament.undecided if pairing.table is None]

    async def _open_all(self, tournament: Tournament) -> None:
        try:
            with self.endings.guarding(tournament):
                while batch := self._due(tournament)[:OPENED_AT_ONCE]:
                    players = [tournament.entrants[number].jid for pairing in batch for number in pairing.entrants]
                    await self.profiles.fetch(players)
                    await self.topology.survey(players)  # Whether a game becomes current depends on their others.
                    self._open_some(tournament, [one for one in self._due(tournament)[:OPENED_AT_ONCE] if one in batch])
                    await self.journal.flush()
        finally:
            self._opening.discard(tournament)

    def _open_some(self, tournament: Tournament, pairings: list[Pairing]) -> None:
        forfeits = []
        for pairing in pairings:
            entrants = [tournament.entrants[number] for number in pairing.entrants]
            present = tuple(one.status == "in" and self.may_play(one.jid) for one in entrants)
            if all(present):
                self._open(tournament, pairing, entrants)
                continue
            self.registry.set_result(tournament, pairing, _FORFEITS[present])
            forfeits.append(pairing)
            if any(present):
                self._tell_of_walkover(tournament, pairing, *(entrants if present[0] else reversed(entrants)))
        if forfeits:
            self.on_forfeits(tournament, forfeits)

    def _open(self, tournament: Tournament, pairing: Pairing, entrants: list[Entrant]) -> None:
        self.journal.renew()  # Begins a commit, so that the notices below wait for the table's rows.
        if not self.registry.in_play:
            self.journal.do(skip_earlier_games)
        for seat, entrant in enumerate(entrants):  # First, so that the board is the last that they read.
            self.announcer.tell(entrant, _paired(tournament, pairing, seat, entrant, entrants[1 - seat]))
        wishes = ((self.announcer.contact_of(entrant), seat) for seat, entrant in enumerate(entrants))
        policy = replace(Policy.usual(tournament.terms, tournament.id), berserk=_has_berserk(tournament))
        table = self.seating.open(tournament.terms, *wishes, parent=tournament.id, policy=policy)
        self.registry.set_table(tournament, pairing, table.id)

    def _tell_of_walkover(self, tournament: Tournament, pairing: Pairing, winner: Entrant, absent: Entrant) -> None:
        text = Text(
            "{occasion}: {opponent} is not playing, so you win by forfeit.",
            occasion=occasion(tournament, pairing),
            opponent=name_for(absent.jid, winner.jid),
        )
        facts = {"tournament": tournament.id, "round": pairing.round, "result": pairing.result}
        self.announcer.tell(winner, Notice("bye", text, facts))


def _has_berserk(tournament: Tournament) -> bool:
    """Only an arena has it, and only if halving the clock is a plain handicap."""
    clock = tournament.terms.format.clock
    is_plain = clock is not None and clock.base > clock.increment and not (clock.delay or clock.second)
    return tournament.plan.format == "arena" and is_plain


def _paired(tournament: Tournament, pairing: Pairing, seat: int, reader: Entrant, opponent: Entrant) -> Notice:
    terms, sides = tournament.terms, tournament.terms.rules.sides
    about = {"occasion": occasion(tournament, pairing), "opponent": name_for(opponent.jid, reader.jid)}
    if sides:
        # Translators: {occasion} is such as "Round 2 of 5 in Friday Blitz", and {side} is white or black.
        game = Text("{occasion}: you have {side} against {opponent}.", side=side_name(sides[seat]), **about)
    else:
        game = Text("{occasion}: you play {opponent}.", **about)
    odds = None
    if pairing.draw_odds == reader.number:
        odds = Text("A draw wins you the match.")
    elif pairing.draw_odds:
        odds = Text("A draw loses you the match.")
    seconds = terms.format.clock.delay if terms.format.clock and terms.correspondence else FIRST_MOVE_SECONDS
    warning = Text("You have {time} for your first move, or you forfeit.", time=write_wait(seconds))
    text = Text.joined(" ", (game, odds, warning))
    if _has_berserk(tournament):
        advice = Text(
            'Type "berserk" before it to halve your time, for a point more if you win in {moves} moves or more.',
            moves=MOVES_FOR_BERSERK,
        )
        text = text.with_advice(advice)
    return Notice.of(
        "paired",
        text,
        tournament=tournament.id,
        round=pairing.round,
        leg=pairing.leg,
        seat=seat,
        opponent=opponent.jid,
    )
