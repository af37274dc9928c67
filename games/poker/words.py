"""Reads actions as people and phones write them, and says what can be typed.

`choices` are the keys `legal`, `to_call`, `min_raise` and `max_raise` of a view.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from games.poker import discards
from tablehall import Json, Refusal, Text

SHOW = "show"

_SHOW = re.compile(r"show(?: (?:my )?(?:cards|hand)| mine)?")
_ACTION = re.compile(
    r"""(?P<verb>fold|check|check\ ?[/\ ]\ ?fold)
      | (?P<all_in>(?:(?:go|bet|raise)\ )?all[\ -]?in|shove)
      | (?P<bring_in>(?:post\ )?bring(?:\ it)?[\ -]?in)
      | call(?:\ ?\$?(?P<price>{number})(?:\ chips?)?)?
      | (?P<wager>bet|complete|(?:re-?)?raise)(?:\ (?P<how>to|by))?(?:\ ?\$?(?P<amount>{number})(?:\ chips?)?)?
    """.format(number=r"-?[0-9]+(?:[,.'\ ][0-9]+)*"),
    re.VERBOSE,
)
_WHOLE = re.compile(r"[0-9]{1,15}|[1-9][0-9]{0,2}(?:[,.' ][0-9]{3}){1,4}")
_PLAIN = str.maketrans("‐‑–—−’", "-----'")


@dataclass(frozen=True, slots=True)
class Spot:
    """The situation of the player to act, on which the meaning of their words depends."""

    choices: Json
    bet: int
    """What the player has put in during this round."""
    stack: int
    contested: bool
    """Whether an opponent could match a raise."""
    hole: Sequence[str]


def recognises(words: str) -> bool:
    plain = _plain(words)
    return bool(_ACTION.fullmatch(plain) or _SHOW.fullmatch(plain)) or discards.is_draw(plain)


def asks_to_show(words: str) -> bool:
    return _SHOW.fullmatch(_plain(words)) is not None


def read_action(words: str, spot: Spot) -> str:
    """Returns the legal action that the words name, or raises `Refusal`.

    It is `fold`, `check`, `call`, `bring-in`, a draw, or one of `bet`, `raise` and `complete` with a total for the
    round.
    """
    plain, legal, owed = _plain(words), spot.choices["legal"], spot.choices["to_call"]
    match = _ACTION.fullmatch(plain)
    if not match and not recognises(words):
        raise Refusal("unknown", Text.joined(" ", [Text("That is not a poker action."), prompt(spot.choices)]))
    if "discard" in legal:
        return discards.read_draw(plain, spot.hole)
    if not match or (match["bring_in"] and "bring-in" not in legal):
        raise _illegal(Text("You cannot do that now."), spot)
    if match["all_in"]:
        return _all_in(spot)
    if match["wager"]:
        return _wager(match["amount"], match["how"] == "by", spot)
    if "bring-in" in legal:
        if match["verb"] or match["price"]:
            raise _illegal(Text("Your up-card must open the betting."), spot)
        return "bring-in"
    if match["verb"] == "check" and owed:
        raise _illegal(Text("You cannot check."), spot)
    if match["verb"]:
        return "fold" if owed or match["verb"] == "fold" else "check"
    if not owed:
        raise _illegal(Text("There is nothing to call."), spot)
    if match["price"] and _chips(match["price"], spot) not in (owed, spot.bet + owed):
        raise _illegal(Text("That is not the price of a call."), spot)
    return "call"


def prompt(choices: Json) -> Text:
    """Tells the player to act the price of a call, and what they can type."""
    if not choices["legal"]:
        return Text("It is not your turn.")
    if "discard" in choices["legal"]:
        return discards.PROMPT
    least, most = choices["min_raise"], choices["max_raise"]
    *others, last = choices["legal"]
    if least is not None:
        last = (
            f"{last} {least}" if least == most else Text("{verb} {least} to {most}", verb=last, least=least, most=most)
        )
    actions = Text("{others} or {last}", others=", ".join(others), last=last) if others else last
    if "bring-in" in choices["legal"]:
        return Text("{chips} to bring in. Type {actions}.", chips=choices["to_call"], actions=actions)
    if choices["to_call"]:
        return Text("{chips} to call. Type {actions}.", chips=choices["to_call"], actions=actions)
    return Text("Type {actions}.", actions=actions)


def _plain(words: str) -> str:
    """Normalises the words: lower case, plain dashes, single spaces and no closing punctuation."""
    # A question mark stays: "call?" is talk.
    plain = unicodedata.normalize("NFKC", words).casefold().translate(_PLAIN)
    return " ".join(plain.split()).rstrip(".!, ")


def _all_in(spot: Spot) -> str:
    choices = spot.choices
    if choices["max_raise"] == spot.bet + spot.stack:
        return f"{choices['legal'][-1]} {choices['max_raise']}"
    if choices["to_call"] == spot.stack or (choices["to_call"] and not spot.contested):
        return "bring-in" if "bring-in" in choices["legal"] else "call"
    raise _illegal(Text("You cannot go all in now."), spot)


def _wager(written: str | None, by: bool, spot: Spot) -> str:
    """The action for a bet or raise of the `written` amount, which is on top of a call if `by`, and else the total."""
    least, most = spot.choices["min_raise"], spot.choices["max_raise"]
    if least is None:
        raise _illegal(Text("You cannot raise now."), spot)
    verb = spot.choices["legal"][-1]
    if written is None and least < most:
        why = Text("Say how much, as in {action}.", action=f"{verb} {least}")
        raise Refusal("ambiguous", Text.joined(" ", [why, prompt(spot.choices)]))
    total = least if written is None else _chips(written, spot) + by * (spot.bet + spot.choices["to_call"])
    if total < least:
        raise _illegal(Text("{chips} is too little.", chips=total), spot)
    if total > most:
        raise _illegal(Text("{chips} is too much.", chips=total), spot)
    return f"{verb} {total}"


def _chips(written: str, spot: Spot) -> int:
    if not _WHOLE.fullmatch(written):
        raise _illegal(Text("Give a whole number of chips."), spot)
    return int(re.sub("[^0-9]", "", written))


def _illegal(why: Text, spot: Spot) -> Refusal:
    return Refusal("illegal", Text.joined(" ", [why, prompt(spot.choices)]))
