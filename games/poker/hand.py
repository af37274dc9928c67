"""One live hand: takes the players' actions, has the dealer deal, and shows each seat what it may know."""

from collections.abc import Collection, Sequence
from typing import TypeVar, get_args

from pokerkit import Card

from games.poker import news
from games.poker.cards import DECK, write_card
from games.poker.deal import blind_seats, dealing_order
from games.poker.dealer import Dealer
from games.poker.history import uncalled_bet
from games.poker.house_choice import house_of
from games.poker.own_words import AS_TYPED
from games.poker.rules import Rules
from games.poker.showdown import Showdown
from games.poker.variants import VARIANTS
from games.poker.words import CALL_ANY, CHECK_OR_FOLD, SHOW, Spot, asks_to_show, read_action, read_ahead
from tablehall import Json, Outcome, Position, Refusal, Style, Text

_T = TypeVar("_T")
_CARDS = {card: next(Card.parse(card)) for card in DECK}
# The values of `Outcome.reason`. Programs read their English, so it never changes.
# Translators: Why a hand of poker ended. It follows "by".
_SHOWDOWN = Text("showdown")
# Translators: Why a hand of poker ended: all but one have folded. It follows "by".
_A_FOLD = Text("a fold")


class Hand(Position):
    """A hand in play.

    Its methods take the table's seats, but `rules` numbers the players: player `n` has `order[n]`.
    """

    aside_words = (SHOW,)
    ahead_words = (CHECK_OR_FOLD, CALL_ANY)

    def __init__(self, setup: Json) -> None:
        self._setup, self.variant = setup, VARIANTS[setup["variant"]]
        self.order = dealing_order(setup)
        self.dealer = Dealer(setup["deck"], setup.get("salt", ""), self.order)
        self.asked_to_show: list[int] = []
        """The seats that have asked to show."""
        self._street = ""
        self._history: list[Json] = []
        self._returned: Json | None = None
        self._pots: list[tuple[int, list[int]]] | None = None
        self._choices: Json = {}
        self._events: list[news.Event] = []
        self._post()
        self._showdown = Showdown(self.variant, self.order, self.dealer, self.rules)
        self._advance()

    @property
    def turn(self) -> tuple[int, ...]:
        return () if self.outcome else self._turn

    @property
    def stage(self) -> str:
        return news.STREET_HEADINGS[self._street]

    def read(self, seat: int, words: str, *, typed: bool = False) -> str:
        rules, player = self.rules, self._actor(seat)
        hole = self.dealer.cards(self.dealer.held[seat])
        own = rules.bets[player], rules.stacks[player], rules.contested, hole
        stakes = -sum(rules.payoffs), self._setup["blinds"][1], self.variant.limit == "Pot-limit"
        return read_action(words, Spot(self._choices, *own, *stakes))

    def ahead(self, seat: int, words: str) -> str | None:
        if seat not in self.order or seat in self.dealer.folded:
            raise Refusal("illegal", Text("You have no cards in this hand."))
        if not self.rules.stacks[self.order.index(seat)]:
            raise Refusal("illegal", Text("You are all in."))
        if "discard" in self._choices["legal"]:
            # Translators: The draw is when players change cards.
            raise Refusal("illegal", Text("The betting starts after the draw."))
        if (early := read_ahead(words)) is None:
            # Translators: "It" is the player's turn.
            advice = Text(
                'To act ahead of it, type "{one}" or "{other}".', one=AS_TYPED[CHECK_OR_FOLD], other=AS_TYPED[CALL_ANY]
            )
            raise Refusal("illegal", advice)
        return early

    def aside(self, seat: int, words: str) -> str | None:
        if not asks_to_show(words):
            return None
        if seat not in self.order:
            raise Refusal("illegal", Text("You have no cards in this hand."))
        if seat in self.dealer.shown or seat in self.asked_to_show:
            why = Text("Your cards are shown.") if self.outcome else Text("Your cards will be shown at the end.")
            raise Refusal("illegal", why)
        return SHOW

    def apply(self, seat: int, action: str) -> None:
        if action == SHOW and self.aside(seat, action):
            self._events = []
            self.asked_to_show.append(seat)
            if self.outcome:
                self._events += self._showdown.show([seat])
            return
        verb, *details = self.read(seat, action).split()
        self._events = []
        if verb in ("pat", "discard"):
            self._record(seat, verb, len(details))
            self.dealer.discard(seat, details)
            self.rules.stand_pat_or_discard([_CARDS[card] for card in details])
        else:
            self._bet(seat, verb, int(details[0]) if details else 0)
        self._advance()

    def timeout(self, seat: int) -> str:
        legal = self._choices["legal"] if seat in self.turn else ()
        return next((verb for verb in ("check", "pat", "bring-in") if verb in legal), "fold")

    def view(self, seat: int | None) -> Json:
        rules, dealer, setup, showdown = self.rules, self.dealer, self._setup, self._showdown
        choices = self._choices if seat in self.turn else {}
        if self._pots is None:
            self._pots = [(pot.amount, sorted(self.order[i] for i in pot.player_indices)) for pot in rules.pots]
        seats = range(len(setup["stacks"]))
        winnings = [0] * len(seats)
        for award in showdown.awards:
            winnings[award["seat"]] += award["amount"]
        return {
            "variant": setup["variant"],
            "blinds": list(setup["blinds"]),
            "ante": setup.get("ante", 0),
            "level": dict(setup["level"]) if "level" in setup else None,
            "hand": setup["hand"],
            "button": setup["button"],
            "order": list(self.order),
            "seat": seat,
            "street": self._street,
            "hole": [] if seat is None else self.hole(seat),
            "up": [dealer.cards(places) if (places := dealer.up.get(other)) else [] for other in seats],
            "held": self._by_seat([0 if s in dealer.folded else len(dealer.held[s]) for s in self.order], 0),
            "board": dealer.cards(dealer.board),
            "stacks": self._by_seat(rules.stacks, None),
            "bets": self._by_seat(rules.bets, 0),
            "pot": -sum(rules.payoffs),
            "pots": [{"amount": amount, "seats": list(owners)} for amount, owners in self._pots],
            "folded": sorted(dealer.folded),
            "legal": list(choices.get("legal", ())),
            "to_call": choices.get("to_call", 0),
            "min_raise": choices.get("min_raise"),
            "max_raise": choices.get("max_raise"),
            "history": [*map(dict, self._history)],
            "showing": seat in self.asked_to_show,
            "shown": showdown.copy_of_shown(),
            "returned": self._returned and dict(self._returned),
            "awards": [*map(dict, showdown.awards)],
            "winnings": winnings,
            "commitment": dealer.commitment.root,
            "proof": dealer.proof(seat),
            **house_of(setup),
        }

    def translatable_view(self, seat: int | None) -> Json:
        view = self.view(seat)
        return view | {"shown": [hand | self._showdown.hand_names[hand["seat"]] for hand in view["shown"]]}

    def hole(self, seat: int) -> list[str]:
        """The cards that the seat holds, as its view has them."""
        return self.dealer.cards(self.dealer.held.get(seat, ()))

    @property
    def events(self) -> Sequence[news.Event]:
        """What the last action did, of which `news` tells everyone."""
        return self._events

    def news(self, names: Sequence[str], style: Style = "pieces") -> list[str]:
        return [news.tell(event, names, style) for event in self._events]

    def secrets(self, seat: int) -> Collection[str]:
        return [write_card(card, style) for card in self.dealer.secrets(seat) for style in get_args(Style)]

    def _actor(self, seat: int) -> int:
        """The seat's player number in `rules`. Raises `Refusal` if it is not the seat's turn."""
        if seat not in self.turn:
            raise Refusal("out-of-turn", Text("It is not your turn."))
        return self.order.index(seat)

    def _by_seat(self, values: Sequence[_T], empty: _T) -> list[_T]:
        """Rearranges a value for each player as one for each seat, with `empty` for a seat that is not in the hand."""
        by_seat = [empty] * len(self._setup["stacks"])
        for seat, value in zip(self.order, values, strict=True):
            by_seat[seat] = value
        return by_seat

    def _record(self, seat: int, verb: str, amount: int, *, all_in: bool = False) -> None:
        """Adds an action to the view's history and to the news."""
        street = self._street or self.variant.streets[0].name
        self._history.append({"seat": seat, "street": street, "verb": verb, "amount": amount})
        self._events.append(news.Acted(seat, verb, amount, all_in))

    def _post(self) -> None:
        """Starts the rules, which post the antes and blinds, and records those."""
        setup, stud = self._setup, self.variant.stud
        (small, big), ante = setup["blinds"], setup.get("ante", 0)
        posts = {} if stud else dict(zip(blind_seats(setup), ("small blind", "big blind"), strict=True))
        blinds = (small, big) if posts.keys() <= set(self.order) else (big, 0)
        stacks = [setup["stacks"][seat] for seat in self.order]
        self.rules = rules = Rules.begin(self.variant, blinds, stacks, [ante] * len(stacks))
        self._events.append(news.Dealt(setup["hand"], setup["button"] if setup["button"] in self.order else None, stud))
        if "level" in setup and setup["level"]["first"] == setup["hand"]:
            self._events.append(news.Level(setup["level"]["number"], small, big, stud))
        self._events += (news.Waiting(s, setup["players"][s] in setup["owing"]) for s in setup.get("waiting", ()))
        if ante:
            self._events.append(news.Anted(ante))
        for player, seat in sorted(enumerate(self.order), key=lambda entry: posts.get(entry[1]) == "big blind"):
            if seat in posts and rules.bets[player]:
                self._record(seat, posts[seat], rules.bets[player], all_in=not rules.stacks[player])

    def _bet(self, seat: int, verb: str, total: int) -> None:
        rules, player = self.rules, self.order.index(seat)
        amount = total or self._choices["to_call"] * (verb != "fold")
        self._record(seat, verb, amount, all_in=amount == rules.stacks[player] + (rules.bets[player] if total else 0))
        if verb == "fold":
            self.dealer.folded.append(seat)
            self._pots = None
            rules.fold()
        elif verb == "bring-in":
            rules.post_bring_in()
        elif total:
            rules.complete_bet_or_raise_to(total)
        else:
            rules.check_or_call()

    def _advance(self) -> None:
        """Does the dealer's work, until a player has a choice to make or the hand is over."""
        rules = self.rules
        shows: dict[int, bool] = {}
        while rules.status:
            if (player := rules.actor_index) is not None:
                if (owed := rules.checking_or_calling_amount) != 0 or rules.contested:
                    self._turn, self._choices = (self.order[player],), self._betting_choices(owed)
                    return
                # With every opponent all in there is nothing to decide, and a fold would leave a side pot to nobody.
                rules.check_or_call()
            elif rules.showdown_indices:
                seat = self.order[rules.showdown_indices[0]]
                shows[seat] = bool(rules.show_or_muck_hole_cards(seat in self.asked_to_show or None).hole_cards)
            elif (drawing := rules.standing_pat_or_discarding_statuses).count(True):
                if self._enter_street():
                    self._events.append(news.StreetBegun(self._street, (), {}))
                self._turn = (self.order[drawing.index(True)],)
                self._choices = {"legal": ["pat", "discard"], "to_call": 0, "min_raise": None, "max_raise": None}
                return
            else:
                self._deal_street()
        self._settle(shows)

    def _enter_street(self) -> bool:
        """Catches up with the street that the rules are on, and returns whether it is a new one."""
        last, self._street = self._street, self.variant.streets[self.rules.street_index or 0].name
        self._pots = None
        return last != self._street

    def _deal_street(self) -> None:
        rules, dealer = self.rules, self.dealer
        self._enter_street()
        board, up = list[str](), {}
        if count := rules.board_dealing_counts[0]:
            board = dealer.deal_board(count)
            rules.deal_board(tuple(_CARDS[card] for card in board))
        else:
            for player, faces in enumerate([tuple(due) for due in rules.hole_dealing_statuses]):
                if faces:
                    cards = dealer.deal(self.order[player], faces)
                    rules.deal_hole(tuple(_CARDS[card] for card in cards), player)
                    if faces[-1]:
                        up[self.order[player]] = cards[-1]
        if board or self.variant.stud:
            self._events.append(news.StreetBegun(self._street, tuple(board), up))

    def _betting_choices(self, owed: int | None) -> Json:
        """The view's keys for the seat to act. `owed` is the price of a call, or None if a bring-in is due."""
        rules = self.rules
        legal = ["bring-in"] if owed is None else ["fold", "call" if owed else "check"]
        if (least := rules.min_completion_betting_or_raising_to_amount) is not None:
            legal.append("complete" if rules.completion_status else "raise" if any(rules.bets) else "bet")
        most = least and rules.max_completion_betting_or_raising_to_amount
        price = rules.effective_bring_in_amount if owed is None else owed
        return {"legal": legal, "to_call": price, "min_raise": least, "max_raise": most}

    def _settle(self, shows: dict[int, bool]) -> None:
        """Ends the hand. `shows` says whether each seat at the showdown shows, and is empty if all but one folded."""
        showdown = self._showdown
        self._events += showdown.show([seat for seat in shows if shows[seat]])
        self._events += (news.Mucked(seat) for seat in shows if not shows[seat])
        self._events += showdown.award(shows)
        self._events += showdown.show(self.asked_to_show)
        self.paid_out = sum(award["amount"] for award in showdown.awards)
        self._pots, self._returned = [], uncalled_bet(self._history)
        self.outcome = Outcome(tuple(self._by_seat(self.rules.payoffs, 0)), _SHOWDOWN if shows else _A_FOLD)
