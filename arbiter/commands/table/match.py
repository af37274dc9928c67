"""`draw`, `takeback`, `claim`, `abort`, `berserk`, `rematch` and `resign`, and `stand`, which leaves any table."""

from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.lobby.challenge import ChallengeCommands
from arbiter.commands.questions import Questions
from arbiter.commands.seat_actions import SeatActions
from arbiter.commands.table.gathering import Gathering
from arbiter.commands.table_choice import TableChoice
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader
from arbiter.lobby.matchmaking import CHALLENGES
from arbiter.lobby.seating import Seating
from arbiter.lobby.table_offers import TableOffers
from arbiter.phrases.own_words import as_typed
from arbiter.table.advice_text import LEAVING_A_FREEZEOUT
from arbiter.table.match import Match
from arbiter.table.state import OfferKind
from components.runtime.allowances import Allowance, Allowances
from tablehall import Notice, Refusal, Text

# Each takeback replays its game.
TAKEBACKS = Allowance.of("takebacks", Text.in_context("too many", "takebacks"), account=20, domain=400, seconds=120)


@dataclass(eq=False)
class MatchCommands(Feature):
    limits: Allowances
    tables: TableIndex
    loader: TableLoader
    seating: Seating
    table_offers: TableOffers
    actions: SeatActions
    choice: TableChoice
    questions: Questions
    challenge_commands: ChallengeCommands
    gathering: Gathering

    @command("draw", Text("offer a draw, or agree to one"), at_table=True)
    def draw(self, call: Call) -> None:
        self._offer(call, self._match(call), "draw")

    @command("takeback", Text("ask to take back your last move, in a casual game"), at_table=True)
    def takeback(self, call: Call) -> None:
        table = self._match(call)  # First, so that only the table's owner counts the request.
        self.limits.charge(TAKEBACKS, call.player)
        self._offer(call, table, "takeback")

    @command("claim", Text("claim a draw by the rules, or the game if your opponent has left"), at_table=True)
    def claim(self, call: Call) -> None:
        """On the claimant's own turn, a claim under the game's rules comes first."""
        table = self._match(call)
        if table.claims_by_the_rules(table.seat_of(call.player), call.words):
            self.actions.act(call, table)
        else:
            self.actions.at_seat(call, table, table.claim)

    @command("abort", Text("call a game off before everyone has moved"), at_table=True)
    def abort(self, call: Call) -> None:
        self.actions.at_seat(call, table := self._match(call), table.abort)

    @command("berserk", Text("in an arena, give up half your time for a point more if you win"), at_table=True)
    def berserk(self, call: Call) -> None:
        self.actions.at_seat(call, table := self._match(call), table.go_berserk)

    @command("rematch", Text("offer another game, with sides changed"), at_table=True)
    async def rematch(self, call: Call) -> Notice | None:
        """A duel for chips or a game for three or more cannot be opened again, so the others are asked to a new one."""
        last = await self.actions.recall_last_table(call)
        if last and last.terms.is_for_many and not self.tables.of(call.player):  # They dropped out of it.
            return await self.gathering.rematch(call, await self.loader.find(last.id, with_game=True))
        ended = [table for table in call.named or self.tables.of(call.player) if table.status == "finished"]
        table = self.choice.meant(call, "any-table", ended.__contains__) if ended else self.choice.likeliest(call)
        if table.terms.is_for_many:
            return await self.gathering.rematch(call, await self.loader.find(table.id, with_game=True))
        if table.terms.deals_on:  # Only its game still names someone who has lost their seat.
            table = await self.loader.find(table.id, with_game=True)
            if table.terms.duel and table.status == "finished" and call.player in table.addresses:
                opponent = next(jid for jid in table.addresses if jid and jid != call.player)
                return await self.challenge_commands.challenge(call, opponent, table.terms)
        elif isinstance(match := require(table), Match) and match.policy.rematch:
            async with self.table_offers.taking(match, call.player):
                self._ask_for_rematch(call, match)
            return None
        advice = Text('Type "seek {game}" to find another.', game=as_typed(table.terms.game))
        if table.parent:
            advice = Text('The tournament pairs you. Type "standings {id}" to see how it stands.', id=table.parent)
        raise Refusal("illegal", Text("This table has no rematch.").with_advice(advice))

    @command("resign", Text("give up the game"), at_table=True)
    def resign(self, call: Call) -> None:
        self.actions.at_seat(call, table := self._match(call), table.resign)

    @command("stand", Text("leave the table"), at_table=True)
    def stand(self, call: Call) -> None:
        meant = self.choice.meant(call, "any-table")
        if meant.terms.kind == "freezeout" and meant.status != "finished" and call.player in meant.seated:
            self.questions.confirm(call, LEAVING_A_FREEZEOUT, f"withdraw {meant.parent}", [meant])
        self.actions.at_seat(call, table := require(meant), table.stand)

    def _ask_for_rematch(self, call: Call, table: Match) -> None:
        """The offer counts as a challenge, and the game as any other that starts."""

        def ask(seat: int, now: float) -> None:
            if not table.offer_to(seat):
                self.limits.charge(CHALLENGES, call.player)
            if table.is_rematch_agreed(seat):
                self.seating.admit_rematch(call.player, table)
            table.offer(seat, "rematch", now)

        self.seating.check_rematch(call.player, table)
        self.actions.at_seat(call, table, ask)

    def _offer(self, call: Call, table: Match, kind: OfferKind) -> None:
        self.actions.at_seat(call, table, lambda seat, now: table.offer(seat, kind, now))

    def _match(self, call: Call) -> Match:
        return self.actions.table_of_class(
            call, Match, lambda text: text.with_advice(Text('Type "stand" to leave it.'))
        )
