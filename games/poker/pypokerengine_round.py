"""Mirrors a hand on PyPokerEngine's own table, so that its own encoder writes the messages for its players."""

from collections.abc import Iterator
from typing import Any

from pypokerengine.engine.card import Card
from pypokerengine.engine.hand_evaluator import HandEvaluator
from pypokerengine.engine.message_builder import MessageBuilder
from pypokerengine.engine.player import Player
from pypokerengine.engine.poker_constants import PokerConstants
from pypokerengine.engine.table import Table

from games.poker.history import chips_put_in
from games.poker.variants import BOARD_CARDS, HOLDEM_STREETS
from tablehall import Json

_Action = PokerConstants.Action
_BLINDS = {"small blind": _Action.SMALL_BLIND, "big blind": _Action.BIG_BLIND}
_MAX_ROUND = 1000  # A table has no last hand, but players expect a number.


class MirroredRound:
    """One hand, which PyPokerEngine calls a round.

    Each view holds all the history, so one may be missed or repeated.
    """

    def __init__(self, view: Json) -> None:
        self.number: int = view["hand"]
        self._seats, self._order = sorted(view["order"]), view["order"]
        self._table, self._players = Table(), dict[int, Any]()
        for seat in self._seats:
            self._players[seat] = Player(view["players"][seat], _starting_stack(view, seat), view["players"][seat])
            self._table.seats.sitdown(self._players[seat])
        self._players[view["seat"]].add_holecard(_cards(view["hole"]))
        posted = {entry["verb"]: self._seats.index(entry["seat"]) for entry in view["history"]}
        big = posted["big blind"]
        self._table.set_blind_pos(posted.get("small blind", (big - 1) % len(self._seats)), big)
        self._table.dealer_btn = self._seats.index(self._order[-1])
        self._state: Json = {"round_count": self.number, "small_blind_amount": view["blinds"][0], "street": 0}
        self._state["table"] = self._table
        self._told, self._over = 0, False
        self._sequence: dict[int, int] = {}

    def game_start(self, view: Json) -> Json:
        rule = {"initial_stack": self._players[view["seat"]].stack, "max_round": _MAX_ROUND, "blind_structure": {}}
        rule |= {"small_blind_amount": view["blinds"][0], "ante": view["ante"]}
        return self._message(MessageBuilder.build_game_start_message(rule, self._table.seats))

    def follow(self, view: Json) -> Iterator[Json]:
        """Yields the notifications of all that has happened since the last view."""
        if self._over:
            return
        if not self._told:
            yield from self._open(view)
        for entry in view["history"][self._told :]:
            yield from self._reach(HOLDEM_STREETS.index(entry["street"]), view)
            self._told += 1
            yield self._act(entry)
        yield from self._reach(BOARD_CARDS.index(len(view["board"])), view)
        if view.get("outcome"):
            self._over = True
            yield self._result(view)

    def ask(self, view: Json) -> Json:
        self._state["next_player"] = place = self._seats.index(view["seat"])
        message = self._message(MessageBuilder.build_ask_message(place, self._state))
        message["valid_actions"][2]["amount"] = {"min": view["min_raise"] or -1, "max": view["max_raise"] or -1}
        return message

    def _open(self, view: Json) -> Iterator[Json]:
        small = self._table.sb_pos()
        for seat in self._seats[small:] + self._seats[:small] if view["ante"] else ():
            self._pay(self._players[seat], view["ante"], _Action.ANTE, view["ante"])
        for entry in view["history"]:
            if entry["verb"] in _BLINDS:
                player = self._players[entry["seat"]]
                self._pay(player, entry["amount"], _BLINDS[entry["verb"]], sb_amount=view["blinds"][0])
                player.action_histories[-1]["amount"] = entry["amount"]  # Not always once or twice the small blind.
                self._told += 1
        place = self._seats.index(view["seat"])
        yield self._message(MessageBuilder.build_round_start_message(self.number, place, self._table.seats))
        yield self._street_start(after=self._table.bb_pos())

    def _reach(self, street: int, view: Json) -> Iterator[Json]:
        while self._state["street"] < street:
            self._close_street()
            self._state["street"] += 1
            for card in _cards(
                view["board"][len(self._table.get_community_card()) : BOARD_CARDS[self._state["street"]]]
            ):
                self._table.add_community_card(card)
            yield self._street_start(after=self._table.dealer_btn)

    def _close_street(self) -> None:
        if any(player.action_histories for player in self._players.values()):
            for player in self._players.values():
                player.save_street_action_histories(self._state["street"])

    def _street_start(self, after: int) -> Json:
        self._state["next_player"] = self._table.next_ask_waiting_player_pos(after)
        return self._message(MessageBuilder.build_street_start_message(self._state))

    def _act(self, entry: Json) -> Json:
        player, amount = self._players[entry["seat"]], entry["amount"]
        price = max(other.paid_sum() for other in self._players.values())
        if entry["verb"] == "fold":
            self._pay(player, 0, _Action.FOLD)
            player.pay_info.update_to_fold()
            declared = "fold", 0
        elif entry["verb"] in ("check", "call"):
            self._pay(player, amount, _Action.CALL, player.paid_sum() + amount)
            declared = "call", price
        else:
            self._pay(player, amount - player.paid_sum(), _Action.RAISE, amount, amount - price)
            declared = "raise", amount
        self._state["next_player"] = place = self._seats.index(entry["seat"])
        return self._message(MessageBuilder.build_game_update_message(place, *declared, self._state))

    def _pay(self, player: Any, chips: int, *history: int, **more: int) -> None:
        chips = min(chips, player.stack)
        player.collect_bet(chips)
        player.pay_info.update_by_pay(chips)
        player.add_action_history(*history, **more)
        self._sequence[id(player.action_histories[-1])] = len(self._sequence)
        if not player.stack:
            player.pay_info.update_to_allin()

    def _result(self, view: Json) -> Json:
        self._close_street()
        self._state["street"] = PokerConstants.Street.SHOWDOWN
        self._state["next_player"] = self._table.next_ask_waiting_player_pos(self._table.dealer_btn)
        for seat, player in self._players.items():
            player.stack = view["stacks"][seat]
        left = [seat for seat in self._seats if seat not in view["folded"]]
        winners = sorted({award["seat"] for award in view["awards"] if award["pot"] == 0}) or left
        shown = {hand["seat"]: _cards(hand["cards"]) for hand in view["shown"]}
        board = self._table.get_community_card()
        hands = [
            {"uuid": self._players[seat].uuid, "hand": HandEvaluator.gen_hand_rank_info(shown[seat], board)}
            for seat in left
            if seat in shown and len(left) > 1
        ]
        players = [self._players[seat] for seat in winners]
        return self._message(MessageBuilder.build_round_result_message(self.number, players, hands, self._state))

    def _message(self, envelope: Json) -> Json:
        """Unwraps a message, and puts its actions in the order of play.

        The encoder lists them from the small blind, who heads-up is last to act after the flop.
        """
        message: Json = envelope["message"]
        for actions in message.get("round_state", {}).get("action_histories", {}).values():
            actions.sort(key=lambda action: self._sequence[id(action)])
        return message


def _cards(cards: list[str]) -> list[Any]:
    return [Card.from_str(suit + rank) for rank, suit in map(tuple, cards)]


def _starting_stack(view: Json, seat: int) -> int:
    if outcome := view.get("outcome"):
        return int(view["stacks"][seat] - outcome["scores"][seat])
    paid = sum(chips for (payer, _), chips in chips_put_in(view["history"]).items() if payer == seat)
    return int(view["stacks"][seat] + view["ante"] + paid)
