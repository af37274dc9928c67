"""`accept`, `decline` and `cancel`: answering a challenge, a seek or an offer at a table, or withdrawing one's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from arbiter.commands.definition import command
from arbiter.commands.lobby.decline_reasons import WHY, GivenReason
from arbiter.commands.lobby.open_games import OpenGame, OpenGames, only_one, words_to_take
from arbiter.commands.paging import first_few
from arbiter.commands.parameters import KINDS_OF_OFFER, WHICH
from arbiter.commands.questions import Questions
from arbiter.commands.seat_actions import SeatActions
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex, require
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.lapses import Lapses
from arbiter.lobby.seating import Seating
from arbiter.lobby.table_offers import TableOffers
from arbiter.outbound.player_routes import Router
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_SEEKS
from arbiter.table.match import Match
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

_NOTHING_TO_ACCEPT = Text("There is nothing to accept. An offer lapses when its maker leaves or starts another game.")

_Asking = Challenge | AnyTable
"""What waits for someone's answer: a challenge or a seek, or a table at which they have been made an offer."""


@dataclass(eq=False)
class AcceptDeclineCancel(Feature):
    router: Router
    tables: TableIndex
    current: CurrentTables
    challenges: Challenges
    seating: Seating
    lapses: Lapses
    table_offers: TableOffers
    topology: Topology
    open_games: OpenGames
    actions: SeatActions
    questions: Questions

    @command("accept", Text("take a challenge, a seek or an offer, by its sender or id"), WHICH)
    async def accept(self, call: Call, which: str | None) -> None:
        waiting = await self._find(call, which)
        if which is None:
            game = await self.open_games.referred_to(call)
        else:
            game = None if waiting else await self._find_open_game(call, which)
        if game:
            await self.open_games.take(call, game)
        elif isinstance(asking := self._choose(call, which, waiting, accepted=True), Challenge):
            await self.open_games.take(call, asking)
        else:
            async with self.table_offers.taking(require(asking), call.player):
                self._answer_offer(call, asking, accepted=True)

    @command("decline", Text("refuse a challenge or an offer"), WHICH, WHY)
    async def decline(self, call: Call, which: str | None, why: GivenReason | None) -> Notice | None:
        sent = self._choose(call, which, await self._find(call, which), accepted=False)
        if not isinstance(sent, Challenge):
            offer = sent.state.offer
            self._answer_offer(call, sent, accepted=False)
            if why and offer:
                text = why.sentence(call.player, sent.terms.game)
                self.router.tell(sent.player(offer.seat).contact, Notice.of("declined", text, id=sent.id, **why.keys))
            return None
        self.challenges.remove(sent)
        if sent.table:
            declined = Text("{name} has declined your invitation.", name=call.player)
            own = Text("You have declined {name}'s invitation.", name=sent.sender)
        else:
            declined = Text("{name} has declined your challenge.", name=call.player)
            own = Text("You have declined {name}'s challenge.", name=sent.sender)
        if why:
            declined = Text.joined(" ", (declined, why.sentence(call.player, sent.terms.game)))
        self.router.tell(sent.contact, Notice.of("declined", declined, id=sent.id, **(why.keys if why else {})))
        return Notice.of("declined", own, id=sent.id)

    @command("cancel", Text("withdraw your challenges and seeks, or one of them"), WHICH, in_lobby=True)
    def cancel(self, call: Call, which: str | None) -> Notice | None:
        sent_by = self.challenges.sent_by(call.player)
        if not (own := [one for one in sent_by if which in (None, one.id, one.opponent, _kind(one))]):
            if which in (None, "seek") and (table := self._waiting_table(call)):
                call.words = "stand"  # For the table's owner, if that is a shard.
                return self.actions.at_seat(call, own_table := require(table), own_table.stand)
            if which is None and self.actions.may_have_acted_early(call):
                return self.actions.cancel_early_action(call)
            raise Refusal("not-found", Text("You have no such challenge or seek.").with_advice(SEE_SEEKS))
        for sent in own:
            self.lapses.withdraw(sent, Text("{name} has withdrawn their challenge.", name=call.player))
        names = first_few(Text(" and "), [sent.name for sent in own])
        return Notice.of("cancelled", Text("You have withdrawn {challenges}.", challenges=names))

    def _waiting_table(self, call: Call) -> AnyTable | None:
        """The latest table at which the caller waits for a game of three or more, as a seek for one has them do."""
        waiting = [one for one in self.tables.open_of(call.player) if one.terms.is_for_many and one.has_room]
        return waiting[-1] if waiting else None

    async def _find(self, call: Call, which: str | None) -> list[_Asking]:
        """The challenges and offers to the caller that an `accept` or a `decline` may be for."""
        if not (self._offers(call) or self.challenges.sent_to(call.player) or self.challenges.get(which or "")):
            await self.actions.recall_last_table(call)  # A rematch may have been offered there long ago.
        waiting = self._waiting(call)
        if _names_one(which):
            return [one for one in waiting if which == one.id or which in _senders(one)]
        waiting = [one for one in waiting if which in (None, _kind(one))]
        return [one for one in waiting if _is_replied_to(call, one) or one in (call.named or ())] or waiting

    async def _find_open_game(self, call: Call, which: str) -> OpenGame | None:
        """The seek with this id, or what the player with this address offers to anyone: a seek, or a table to start."""
        if (seek := self.challenges.get(which)) and not seek.opponent and seek.sender != call.player:
            return seek
        if "@" not in which or (call.table and not call.typed):
            return None
        games: list[OpenGame] = [*self.open_games.seeks_of(call, which)]
        if not games:  # Not one that is in play: it may be the very game for which their challenge has lapsed.
            games += [table for table in await self.open_games.tables_of(call, which) if table.status == "waiting"]
        if not games:
            return None
        game = only_one(games, which)
        if any(table.is_live and which in table.seated for table in self.tables.of(call.player)):
            question = Text("Do you accept {title} with {name}?", title=game.terms.title, name=which)
            self._ask(call, words_to_take(game), question)
        return game

    def _choose(self, call: Call, which: str | None, waiting: list[_Asking], *, accepted: bool) -> _Asking:
        """The one of these that the words are for. Raises a `Refusal` if there is none, or that is in doubt."""
        verb = "accept" if accepted else "decline"
        if len(waiting) > 1:
            choices = [Text('"{verb} {id}" ({what})', verb=verb, id=one.id, what=_name(one)) for one in waiting]
            # Translators: it stands between the items of a list. Keep the spaces.
            advice = Text("Type {choices}.", choices=first_few(Text(" or "), choices))
            if accepted and call.is_answer:
                self._ask_for_the_last(call, waiting, advice)
            raise Refusal("ambiguous", Text("More than one is waiting for your answer.").with_advice(advice))
        if not waiting:
            text = _NOTHING_TO_ACCEPT if accepted else Text("There is nothing to decline.")
            raise Refusal("not-found", text.with_advice(SEE_SEEKS))
        [asking] = waiting
        if accepted and isinstance(asking, Challenge) and asking.unsent and which != asking.id:
            self._ask_about(call, asking, accepted=True)
        if _names_one(which) or call.is_confirmed or call.room == asking.id or _is_replied_to(call, asking):
            return asking
        if call.is_reply:  # It is to some other message.
            self._ask_about(call, asking, accepted=accepted)
        if accepted and call.table != asking.id:
            self._check_meant(call, asking)
        return asking

    def _check_meant(self, call: Call, asking: _Asking) -> None:
        """Asks first, if the words may have been for the current table: a late `accept`, or a `yes` in mid-game."""
        id = self.current.id(call.player)
        if (current := next((one for one in self.tables.of(call.player) if one.id == id), asking)) is asking:
            return
        assert not isinstance(current, Challenge)
        is_late = current.status == "finished" and not isinstance(asking, Challenge) and asking.status != "finished"
        if is_late or (current.is_live and call.is_answer):
            self._ask_about(call, asking, accepted=True)

    def _ask_for_the_last(self, call: Call, waiting: list[_Asking], choices: Text) -> NoReturn:
        """Asks whether a `yes` is for the current table's offer, or else for the newest, which may be unread."""
        last = next((one for one in waiting if one.id == self.current.id(call.player)), waiting[-1])
        self.questions.ask(call, f"accept {last.id}", [] if isinstance(last, Challenge) else [last])
        text = Text("More than one is waiting for your answer. Do you accept {what}?", what=_name(last))
        raise Refusal("ambiguous", text.with_advice(Text.joined(" ", (Text('If so, type "yes" again.'), choices))))

    def _ask_about(self, call: Call, asking: _Asking, *, accepted: bool) -> NoReturn:
        if accepted:
            verb, question = "accept", Text("Do you accept {what}?", what=_name(asking))
        else:
            verb, question = "decline", Text("Do you mean to decline {what}?", what=_name(asking))
        self._ask(call, f"{verb} {asking.id}", question, [] if isinstance(asking, Challenge) else [asking])

    def _ask(self, call: Call, words: str, question: Text, tables: Sequence[AnyTable] = ()) -> NoReturn:
        """Raises the `Refusal` that asks a question. A `yes` then stands for these words."""
        self.questions.ask(call, words, tables)
        advice = Text('Type "{words}" if so.', words=words) if call.room else Text('Type "yes" or "no".')
        raise Refusal("ambiguous", question.with_advice(advice))

    def _offers(self, call: Call) -> list[AnyTable]:
        """The tables at which the caller has been made an offer."""
        with_offers = (table for table in self.tables.of(call.player) if table.state.offer)
        return [table for table in with_offers if table.offer_to(table.seat_of(call.player))]

    def _waiting(self, call: Call) -> list[_Asking]:
        """All that the caller may be answering. A program that writes to a table means only that table."""
        offers, addressed = self._offers(call), self.tables.get(call.table) if call.table else None
        if addressed and addressed.terms.kind == "match" and (addressed in offers or call.seq is not None):
            return [addressed]
        self.topology.require_lobby()
        offers = [table for table in offers if call.table in (None, table.id) and table in (call.named or offers)]
        return [*offers, *self.challenges.sent_to(call.player)] if call.table is None or call.typed else []

    def _answer_offer(self, call: Call, asking: AnyTable, *, accepted: bool) -> None:
        table = require(asking)
        assert isinstance(table, Match)

        def answer(seat: int, now: float) -> None:
            if accepted and table.offer_to(seat) and table.is_rematch_agreed(seat):
                self.seating.admit_rematch(call.player, table)
            table.answer(seat, accepted, now)

        if accepted and table.status == "finished":
            self.seating.check(call.player, table.terms)
        if accepted and table.offer_to(table.seat_of(call.player)):
            self.seating.check_rematch(call.player, table)
        self.actions.at_seat(call, table, answer)


def _names_one(which: str | None) -> bool:
    """Whether the word is an address or an id. "accept draw" does not say at which table."""
    return which is not None and which not in KINDS_OF_OFFER


def _is_replied_to(call: Call, asking: _Asking) -> bool:
    """Whether the call replies to it, or quotes it. For a bare `yes`, a quote of its maker's name is not enough."""
    if referred := call.referred_ids:
        return asking.id in referred
    makers = [jid for jid in _senders(asking) if jid and jid != call.player]
    is_named = not call.quoted_words.isdisjoint([*makers, *map(address.local, makers)])
    return is_named and (not call.is_answer or "accept" in call.quoted_advice)


def _kind(asking: _Asking) -> str | None:
    if isinstance(asking, Challenge):
        return "challenge" if asking.opponent else "seek"
    return asking.state.offer.kind if asking.state.offer else None


def _senders(asking: _Asking) -> list[str | None]:
    return [asking.sender] if isinstance(asking, Challenge) else asking.seated


def _name(asking: _Asking) -> Text:
    if isinstance(asking, Challenge):
        return Text("{title} with {name}", title=asking.terms.title, name=asking.sender)
    if (offer := asking.state.offer) is None:
        return asking.terms.title
    name = asking.player(offer.seat).jid
    return {
        # Translators: this and the next two are the {what} of "Do you accept {what}?"
        "draw": Text("a draw with {name}", name=name),
        "takeback": Text("a takeback with {name}", name=name),
        "rematch": Text("a rematch with {name}", name=name),
    }[offer.kind]
