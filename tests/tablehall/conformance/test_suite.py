"""The check names the rule that each broken game breaks, and accuses no honest game."""

import random
from itertools import count

import pytest

from tablehall import Deal, Format, Outcome, Refusal, Text, load_game
from tablehall._conformance.rules import Rule
from tablehall._conformance.suite import TableOptions, check_game, usual_tables
from tests.tablehall.conformance.honest_games import (
    HONEST,
    PNG,
    Bids,
    Choices,
    Cups,
    Declared,
    Sealed,
    Seeded,
    changed,
    committed,
    roll,
)


def broken_rules(game):
    (result,) = check_game(game, [TableOptions()])
    return set(result.findings)


def all_dice(self, seat):
    return {"dice": self.dice}


def neighbours_die(self, seat):
    return {"told": None if seat is None else self.dice[seat - 1][0]}


def all_dice_in_words(self, view, seat, names, style="pieces"):
    return Bids.text(self, view, seat, names) + (str(view.get("dice")) if style == "words" else "")


def only_true_calls(self):
    return [action for action in Cups.legal(self) if action != "call" or self.bid > min(self.total(), 30)]


def news_with(line, base=Cups):
    return {"news": lambda self, names, style="pieces": [*base.news(self, names), line(self, style)]}


def keeping_start(self, setup):
    self.current = Cups(setup)
    return self.current


def kept_dice(game):
    return str(vars(game).get("current") and game.current.dice)


def ending(*outcome):
    return changed(position={"end": lambda self, winner: setattr(self, "outcome", Outcome(*outcome))})


def after_apply(then):
    return changed(position={"apply": lambda self, seat, action: (Cups.apply(self, seat, action), then(self, action))})


def counting_read(self, seat, words, *, typed=False):
    self.tries = getattr(self, "tries", 0) + (words not in self.legal())
    return Cups.read(self, seat, words)


def refuse(*arguments, **keywords):
    raise Refusal("illegal", "No.")


def leaver_wins(self, winner):
    Cups.end(self, self.seats_out[0] if self.seats_out else winner)


TICKS = count()
IN_TURN = {
    "turn": property(lambda self: () if self.outcome else (len(self.chosen),)),
    "secrets": lambda self, seat: [str(self.chosen[seat])] if seat in self.chosen else [],
    **news_with(lambda self, style: str(self.chosen), Choices),
}
LEAKS = {
    Rule.SECRET_IN_VIEW: {
        "all dice": changed(view=all_dice),
        "all declared dice": changed(Declared, view=all_dice),
        "all dice from a seed": changed(Seeded, view=all_dice),
        "one die to one neighbour": changed(view=lambda self, seat: {"x": neighbours_die(self, seat)["told"]}),
        "one bit": changed(view=lambda self, seat: {"is_pair": len(set(self.dice[1])) == 1}),
        "only late in the game": changed(view=lambda self, seat: {"dice": self.bid > 12 and self.dice}),
        "a die that nobody has seen": changed(view=lambda self, seat: {"joker": self.joker}),
        "the seed": changed(Seeded, view=lambda self, seat: {"seed": self.setup["seed"]}),
        "a hash with no salt": changed(view=committed),
        "a spectator's text": changed(view=lambda self, seat: {"told": self.dice if seat is None else ""}),
        "one style of text": changed(view=all_dice, text=all_dice_in_words),
        "every style of text": changed(Declared, view=neighbours_die),
        "view and news alike": changed(Declared, view=all_dice, position=news_with(lambda self, _: str(self.dice))),
        "the legal actions": changed(position={"legal": only_true_calls}),
        "a picture": changed(view=all_dice, picture=lambda self, view, *_: PNG + str(view["dice"]).encode()),
        "a sealed choice": changed(Sealed, view=lambda self, seat: {"chosen": [*self.chosen.values()]}),
    },
    Rule.SECRET_IN_NEWS: {
        "a roll": changed(position=news_with(lambda self, style: f"The first die is {self.dice[0][0]}.")),
        "one style": changed(position=news_with(lambda self, style: str(self.dice) * (style == "letters"))),
        "a die that nobody has seen": changed(position=news_with(lambda self, style: str(self.joker))),
        "at an end that shows nothing": changed(
            Declared, position=news_with(lambda self, style: str(self.dice) * bool(self.outcome))
        ),
        "the stage": changed(position={"stage": property(lambda self: str(self.total()))}),
        "a sealed choice": changed(Sealed, position=news_with(lambda self, style: str(self.chosen), Choices)),
        "a declared choice, made in turn": changed(Sealed, position=IN_TURN),
    },
    Rule.SECRET_IN_REFUSAL: {
        "a number": changed(position={"why_not": lambda self, seat, words: f"The dice make only {self.total()}."}),
        "one bit of a bid": changed(
            position={"why_not": lambda self, seat, words: "No" + "!" * ("bid" in words and self.dice[1][0] > 3)}
        ),
        "out of turn": changed(
            position={"ahead_words": ("call",), "ahead": lambda self, seat, words: words * (self.total() > 22) or None}
        ),
    },
    Rule.SECRET_IN_RECORD: {
        "the export": changed(export=lambda self, record, seat=None: str(record.setup)),
        "a player's export": changed(export=lambda self, record, seat=None: str(seat is None or record.setup)),
        "the export so far": changed(export_so_far=lambda self, record: str(record.setup)),
        "the moves": changed(write_moves=lambda self, record, *_: [str(record.setup["dice"])], suffix=None),
        "a review": changed(reviewable=lambda self, format: True, review=lambda self, record: record.setup),
        "a sealed choice": changed(Sealed, write_moves=lambda self, record, *_: [*map(str, record.steps)]),
    },
    Rule.STATELESS: {
        "text": changed(start=keeping_start, text=lambda self, *_: kept_dice(self)),
        "a prompt": changed(start=keeping_start, prompt=lambda self, view: kept_dice(self)),
        "a picture": changed(start=keeping_start, picture=lambda self, *_: PNG + kept_dice(self).encode()),
    },
    Rule.OPEN: {"dice": changed(open_information=True), "declared dice": changed(Declared, open_information=True)},
}
FAULTS = {
    Rule.RAISES: {
        "on nonsense": changed(position={"why_not": lambda self, seat, words: words.split()[1]}),
        "in one style": changed(text=lambda self, view, seat, names, style: {"pieces": "", "letters": ""}[style][0:]),
        "for a spectator": changed(view=lambda self, seat: {"own": self.dice[seat]}),
        "on a timeout": changed(position={"timeout": lambda self, seat: "flag"}),
    },
    Rule.NAME: {"capitals": changed(name="Bids"), "a refused example": changed(example="bids 9")},
    Rule.OPTIONS: {
        "any word": changed(configure=lambda self, words, seats=None: Format("bids", seats or 3)),
        "other seats": changed(configure=lambda self, words, seats=None: Bids.configure(self, words)),
    },
    Rule.JSON: {
        "a tuple": changed(view=lambda self, seat: {"pair": (1, 2)}),
        "a number as a key": changed(view=lambda self, seat: {"counts": {0: 2}}),
        "a set in the setup": changed(deal=lambda self, *_: Deal({"dice": {1}})),
    },
    Rule.TRANSLATABLE: {"more": changed(position={"translatable_view": all_dice})},
    Rule.HALL_KEYS: {"players": changed(view=lambda self, seat: {"players": 3})},
    Rule.EMPTY_TABLE: {"a missing key": changed(text=lambda self, view, *_: str(view["own"]))},
    Rule.DEAL: {
        "the module's chance": changed(deal=lambda self, format, *_: Deal(roll(format.seats, random))),
        "no deal": changed(deal=lambda *_: None),
        "a bare setup": changed(deal=lambda self, format, seats, last, random: roll(format.seats, random)),
        "a seat twice": changed(deal=lambda self, format, seats, last, random: Deal(roll(3, random), (0, 0, 1))),
    },
    Rule.REPLAY: {
        "a clock in the view": changed(view=lambda self, seat: {"time": next(TICKS)}),
        "chance in the news": changed(position=news_with(lambda self, style: str(next(TICKS)))),
        "a changed setup": after_apply(lambda self, action: self.dice[0].append(0)),
        "a list that views share": changed(Sealed, view=lambda self, seat: {"told": self.rounds}),
    },
    Rule.TURN: {
        "after the end": changed(position={"turn": property(lambda self: (self.mover,))}),
        "a bare seat": changed(position={"turn": 1, "view": lambda self, seat: {}}),
        "nobody": changed(position={"turn": ()}),
    },
    Rule.ENDS: {"never": changed(Sealed, position={"apply": lambda *_: None})},
    Rule.LEGAL: {
        "unrecognised": changed(recognises=lambda self, words: words.startswith("bid")),
        "refused": changed(position={"read": refuse}),
        "none": changed(legal=lambda self, view: []),
        "no key": changed(position={"view": lambda self, seat: {}}),
    },
    Rule.REFUSAL: {
        "talk": changed(recognises=lambda self, words: True),
        "nonsense": changed(position={"read": lambda self, seat, words, typed=False: words}),
    },
    Rule.ASKING: {
        "read": changed(position={"read": counting_read}, view=lambda self, seat: {"n": getattr(self, "tries", 0)})
    },
    Rule.ASIDE: {"a move": changed(position={"aside_words": ("x",), "aside": lambda self, seat, words: "leave"})},
    Rule.COPY: {"the same position": changed(position={"copy": lambda self: self})},
    Rule.OUTCOME: {
        "too few scores": ending((1, 0), "a call"),
        "points": ending((7, 0, 0), "a call"),
        "a reason with a name": ending((1, 0, 0), Text("a call by {name}", name="ana")),
        "chips from nowhere": changed(configure=lambda self, words, seats=None: Format("", 3, stack=9, pause=1)),
    },
    Rule.DROPPING_OUT: {
        "a turn for a seat that is out": changed(
            position={"pass_turn": lambda self, first: setattr(self, "mover", first % len(self.seats))}
        ),
        "a seat that comes back": after_apply(lambda self, action: action == "leave" or vars(self).pop("seats_out", 0)),
    },
    Rule.PLACES: {
        "no gap after a tie": ending((1, 1, 0), "a call", (1, 1, 2)),
        "against the scores": ending((1, 0, 0), "a call", (3, 2, 1)),
        "a win for the first out": changed(position={"end": leaver_wins}),
    },
    Rule.WORDS: {
        "news as one string": changed(position={"news": lambda *_: "Hello."}),
        "no prompt": changed(prompt=lambda self, view: ""),
        "no picture": changed(picture=lambda *_: None),
    },
    Rule.AUDIT: {"a complaint": changed(audit=lambda self, earlier, view: "No proof." * (view["bid"] > 9) or None)},
}


def cases(games):
    return [pytest.param(rule, game, id=f"{rule.name}: {name}") for rule in games for name, game in games[rule].items()]


@pytest.mark.parametrize("game", HONEST.values(), ids=HONEST)
def test_an_honest_game_passes(game):
    assert broken_rules(game()) == set()


@pytest.mark.parametrize(("rule", "game"), cases(LEAKS))
def test_a_leak_is_found_and_nothing_else_is_blamed(rule, game):
    assert broken_rules(game()) == {rule}


@pytest.mark.parametrize(("rule", "game"), cases(FAULTS))
def test_a_broken_rule_is_named(rule, game):
    assert rule in broken_rules(game())


def test_every_rule_has_a_game_that_breaks_it():
    assert {*LEAKS, *FAULTS} == set(Rule)


@pytest.mark.parametrize("declares", [True, False])
def test_poker_is_caught_when_it_shows_a_spectator_one_card(monkeypatch, declares):
    from games.poker.hand import Hand

    view = Hand.view
    monkeypatch.setattr(Hand, "view", lambda self, seat: view(self, seat) | {"x": self.hole(self.order[0])[0]})
    if not declares:
        monkeypatch.delattr(Hand, "secrets")
    (result,) = check_game(load_game("poker"), [TableOptions(seats=2)])
    assert set(result.findings) == {Rule.SECRET_IN_VIEW}


def test_the_usual_tables_are_the_default_the_example_the_extremes_and_the_variants():
    assert usual_tables(load_game("dice")) == [
        TableOptions(),
        TableOptions(("4",)),
        TableOptions(seats=2),
        TableOptions(seats=6),
    ]
    chess = load_game("chess")
    assert usual_tables(chess) == [TableOptions(), *(TableOptions((word,)) for word in chess.variants)]
