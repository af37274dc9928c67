"""Reads actions as people and phones write them, and says what can be typed.

`choices` are the keys `legal`, `to_call`, `min_raise` and `max_raise` of a view.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.poker import discards
from games.poker.own_words import AS_TYPED
from games.poker.sizes import CHIPS, Size, read_size, whole_chips
from tablehall import Json, Refusal, Text

SHOW, CHECK_OR_FOLD, CALL_ANY = "show", "check/fold", "call any"

# "I bet" alone only agrees.
_SPEAKER = re.compile(r"(?:ok(?:ay)?,? )?i(?:'?ll| will|'?m| am)? (?:just )?(?!bet$)(?=[a-z])")
_PLEASE = re.compile(r",? (?:please|pls)$")  # In front, as in "please call", it is said to an opponent.
_SHOW = re.compile(r"show(?: (?:my )?(?:cards|hand)| mine)?")
_OR = r"(?:\ ?[/\ -]\ ?|\ or\ )"
_ACTION = re.compile(
    rf"""(?P<fold>fold)
      | (?P<check>check)
      | (?P<call>call)(?:\ ?\$?(?P<price>{CHIPS})(?:\ chips?)?|\ all[\ -]?in)?
      | (?P<check_or_fold>check(?:{_OR})?fold|[cx]/f|fold\ (?:to\ )?any(?:\ bet|\ raise)?)
      | (?P<call_any>(?:check{_OR})?call\ any(?:thing|\ bet|\ raise)?)
      | (?P<check_or_call>check{_OR}call)
      | (?P<all_in>(?:(?:go|going|bet|raise|move|shove)\ )?all[\ -]?in|shove|jam)
      | (?P<bring_in>(?:post\ )?bring(?:\ it)?[\ -]?in)
    """,
    re.VERBOSE,
)
_VERB_FIRST = re.compile(
    r"""(?:bet|complete|(?:re-?)?raise(?:\ it)?|[3-5][\ -]?bet|(?:make|bump)\ it(?=\ )|open(?=\ to\ ))
        (?:(?:\ up(?=\ to))?\ (?P<how>to|by|you(?=\ )))?\ ?(?P<size>.*?)(?P<more>\ more)?""",
    re.VERBOSE,
)
_VERB_LAST = re.compile(r"(?:a (?=pot|min))?(?P<size>.+?)[ -]?(?:bet|raise)")
_PLAIN = str.maketrans("‐‑–—−’⁄×", "-----'/x")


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
    pot: int
    """All that has been bet in the hand, this round included."""
    big_blind: int
    pot_limit: bool

    @property
    def level(self) -> int:
        """The total for the round to which a call would bring the player."""
        return int(self.bet + self.choices["to_call"])


class _Wager(NamedTuple):
    size: Size | None
    how: str | None = None
    """`to` or `by`, if the words say which."""
    is_bare: bool = False
    """Whether the words are only an amount, such as "30" or "100%", which could as well be talk."""


def recognises(words: str, *, bare_amounts: bool = False) -> bool:
    plain = _plain(words)
    if _ACTION.fullmatch(plain) or _SHOW.fullmatch(plain) or discards.is_draw(plain):
        return True
    return (wager := _parse_wager(plain)) is not None and (bare_amounts or not wager.is_bare)


def asks_to_show(words: str) -> bool:
    return _SHOW.fullmatch(_plain(words)) is not None


def read_ahead(words: str) -> str | None:
    """`CHECK_OR_FOLD` or `CALL_ANY`, if the words name one. These alone mean the same whatever is bet meanwhile."""
    if match := _ACTION.fullmatch(_plain(words)):
        return CHECK_OR_FOLD if match["check_or_fold"] else CALL_ANY if match["call_any"] else None
    return None


def read_action(words: str, spot: Spot) -> str:
    """Returns the legal action that the words name, or raises `Refusal`.

    It is `fold`, `check`, `call`, `bring-in`, a draw, or one of `bet`, `raise` and `complete` with a total for the
    round.
    """
    plain, legal = _plain(words), spot.choices["legal"]
    match = _ACTION.fullmatch(plain)
    wager = None if match else _parse_wager(plain)
    if not (match or wager or recognises(words)):
        raise Refusal("unknown", Text("That is not a poker action.").with_advice(prompt(spot.choices)))
    if "discard" in legal:
        return discards.read_draw(plain, spot.hole)
    if wager:
        return _wager(wager, spot)
    if not match or (match["bring_in"] and "bring-in" not in legal):
        raise _illegal(Text("You cannot do that now."), spot)
    if match["all_in"]:
        return _all_in(spot)
    if "bring-in" in legal:
        if not (match["bring_in"] or match["call"]) or match["price"]:
            # Translators: In stud, the player's face-up card obliges them to bet first.
            raise _illegal(Text("Your up-card must open the betting."), spot)
        return "bring-in"
    return _without_raising(match, spot)


def prompt(choices: Json) -> Text:
    """Tells the player to act the price of a call, and what they can type."""
    if not choices["legal"]:
        return Text("It is not your turn.")
    if "discard" in choices["legal"]:
        return discards.PROMPT
    least, most = choices["min_raise"], choices["max_raise"]
    *others, last = (AS_TYPED[verb] for verb in choices["legal"])
    if least is not None and least == most:
        last = _with_amount(last, least)
    elif least is not None:
        # Translators: "raise 4 to 200": any total from 4 to 200. It must not read as "raise to", so a dash may be best.
        last = Text("{verb} {least} to {most}", verb=last, least=least, most=most)
    actions = Text.listed([*others, last], "or")
    if "bring-in" in choices["legal"]:
        # Translators: The forced bet in stud costs {chips}. {actions} are the words to type.
        return Text("{chips} to bring in. Type {actions}.", chips=choices["to_call"], actions=actions)
    if choices["to_call"]:
        # Translators: A call costs {chips}. {actions} are the words to type.
        return Text("{chips} to call. Type {actions}.", chips=choices["to_call"], actions=actions)
    return Text("Type {actions}.", actions=actions)


def _with_amount(verb: str, chips: int) -> Text:
    return Text.joined(" ", [AS_TYPED[verb], str(chips)])


def _plain(words: str) -> str:
    """Normalises the words: lower case, plain dashes, single spaces, and no "I", "please" or full stop."""
    # A question mark stays: "call?" is talk.
    plain = " ".join(unicodedata.normalize("NFKC", words).casefold().translate(_PLAIN).split()).rstrip(".!, ")
    plain = _PLEASE.sub("", plain)
    return plain[speaker.end() :] if (speaker := _SPEAKER.match(plain)) else plain


def _parse_wager(plain: str) -> _Wager | None:
    """The bet or raise in normalised words, such as "raise by 10", "min raise", "half pot" or "3x"."""
    if match := _VERB_FIRST.fullmatch(plain):
        how = "by" if match["more"] or match["how"] == "you" else match["how"]
        if not (match["size"] or match["more"]):
            return _Wager(None, how)
        size = read_size(match["size"])
        return _Wager(size, how) if size and not (match["more"] and match["how"] == "to") else None
    if match := _VERB_LAST.fullmatch(plain):  # "2 bet" counts the raises, and not chips.
        return _Wager(size) if (size := read_size(match["size"])) and size.unit != "chips" else None
    if (size := read_size(plain)) is None:
        return None
    if "pot" in plain:
        return _Wager(size, is_bare="the" in plain)
    # With no verb, "max" may be a name, "1/2" the blinds, and "half" half of anything.
    is_amount = size.unit in ("chips", "blinds", "bets") or plain.endswith(("%", "percent"))
    return _Wager(size, is_bare=True) if is_amount else None


def _without_raising(match: re.Match[str], spot: Spot) -> str:
    """The fold, check or call that a match of `_ACTION` names."""
    if not (owed := spot.choices["to_call"]):
        if match["call"]:
            raise _illegal(Text("There is nothing to call."), spot)
        return "fold" if match["fold"] else "check"
    if match["check"]:
        raise _illegal(Text("You cannot check."), spot)
    if match["price"] and whole_chips(match["price"]) not in (owed, spot.level):
        raise _illegal(Text("That is not the price of a call."), spot)
    return "fold" if match["fold"] or match["check_or_fold"] else "call"


def _all_in(spot: Spot) -> str:
    choices = spot.choices
    if choices["max_raise"] == spot.bet + spot.stack:
        return f"{choices['legal'][-1]} {choices['max_raise']}"
    if choices["to_call"] == spot.stack or (choices["to_call"] and not spot.contested):
        return "bring-in" if "bring-in" in choices["legal"] else "call"
    raise _illegal(Text("You cannot go all in now."), spot)


def _wager(wager: _Wager, spot: Spot) -> str:
    """The action for a bet or raise. A size that is out of bounds is refused, and never made to fit."""
    legal, least, most = spot.choices["legal"], spot.choices["min_raise"], spot.choices["max_raise"]
    if wager.is_bare and spot.choices["to_call"] and wager.size == ("chips", spot.level):
        return "bring-in" if "bring-in" in legal else "call"  # As in a card room, to name the bet is to match it.
    if least is None:
        raise _illegal(Text("You cannot raise now."), spot)
    if wager.size is None and least < most:
        raise _ambiguous(Text("Say how much, as in {action}.", action=_with_amount(legal[-1], least)), spot)
    total = least if wager.size is None else _total(wager.size, wager.how, spot)
    if total < least:
        raise _illegal(Text("{chips} is too little.", chips=total), spot)
    if total > most == spot.bet + spot.stack:
        advice = Text.joined(" ", [Text('To bet all that you have, type "all in".'), prompt(spot.choices)])
        raise Refusal("illegal", Text("{chips} is too much.", chips=total).with_advice(advice))
    if total > most:
        raise _illegal(Text("{chips} is too much.", chips=total), spot)
    return f"{legal[-1]} {total}"


def _total(size: Size, how: str | None, spot: Spot) -> int:
    """The player's total for the round after a bet of this size, to the nearest chip."""
    unit, times = size
    if times is None:
        raise _illegal(Text("Give a whole number of chips."), spot)
    if unit in ("least", "most") or (size == ("pot", 1) and spot.pot_limit):
        return int(spot.choices["min_raise" if unit == "least" else "max_raise"])
    if unit == "bets" and not spot.level:
        raise _ambiguous(Text('There is no bet to multiply. Name a size, as in "bet pot" or "bet 3bb".'), spot)
    # A raise by a share of the pot is a call, and then that share of the pot with the call in it.
    one = {"chips": 1, "blinds": spot.big_blind, "bets": spot.level, "pot": spot.pot + spot.choices["to_call"]}[unit]
    chips = int((2 * times * one + 1) // 2)
    if (unit, how) == ("bets", "by") or ((unit, how) == ("pot", "to") and spot.level and times != 1):
        why = Text('That may mean "raise {to}" or "raise {by}".', to=chips, by=spot.level + chips)
        raise _ambiguous(why, spot)
    return spot.level + chips if how == "by" or unit == "pot" else chips


def _illegal(why: Text, spot: Spot) -> Refusal:
    return Refusal("illegal", why.with_advice(prompt(spot.choices)))


def _ambiguous(why: Text, spot: Spot) -> Refusal:
    return Refusal("ambiguous", why.with_advice(prompt(spot.choices)))
