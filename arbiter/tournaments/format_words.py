"""Reads a tournament's format as people write it: "swiss 5", "double round robin", "60 minute arena"."""

from typing import Any, NamedTuple

from arbiter.phrases.lengths import LENGTH, seconds_in
from arbiter.tournaments.option_words import NUMBER, OptionWords
from arbiter.tournaments.plan import FormatName
from tablehall import Text
from tablehall.seconds import MINUTE

MOST_ROUNDS = 30
MOST_ARENA_MINUTES = 720
LARGEST_FEE = 1_000_000


class _Spelling(NamedTuple):
    pattern: str
    example: str


FORMAT_WORDS: dict[FormatName, _Spelling] = {
    "swiss": _Spelling("swiss", "swiss 5 chess 5+3"),
    "round-robin": _Spelling("(?:double-?)?round[- ]?robin|all[- ]play[- ]all|league|rr", "round-robin chess 10+5"),
    "knockout": _Spelling("knock[- ]?out|ko|(?:single[- ])?elimination", "knockout chess 5+3"),
    "arena": _Spelling("arena", "arena 60 chess 3+2"),
    "freezeout": _Spelling("freeze[- ]?out|mtt", "freezeout 100 poker holdem"),
}
_NO_DAYS = "(?! days?\\b)"  # "3 days" is a clock.
_SHORT_LENGTH = rf"(?=\S+ ?[mh]){LENGTH}(?: ?(?=\S+ ?m){LENGTH})?"


def format_in(words: OptionWords) -> FormatName | None:
    """The format that the words name, which stay as they are. Raises a `Refusal` if they name two."""
    named = [name for name, spelling in FORMAT_WORDS.items() if words.mentions(spelling.pattern)]
    if len(named) > 1:
        raise words.wrong(Text("Choose one format: {one} or {other}.", one=named[0], other=named[1]))
    return named[0] if named else None


def take_format(words: OptionWords, format: FormatName, *, is_new: bool) -> dict[str, Any]:
    """Takes the format's name and its size, and returns them as fields of a `Plan`. A new one must have its size.

    Other options that hold a number must have been taken.
    """
    name = f"(?:{FORMAT_WORDS[format].pattern})"
    fields: dict[str, Any] = {}
    match format:
        case "swiss":
            rounds = (rf"(?:of |with )?({NUMBER})[- ]?rounds?", rf"rounds ({NUMBER})", rf"{name} ({NUMBER}){_NO_DAYS}")
            if count := words.take(*rounds):
                fields["rounds"] = int(count)
            if not 1 <= fields.get("rounds", not is_new) <= MOST_ROUNDS:
                raise words.wrong(Text("A Swiss needs its number of rounds, from 1 to {most}.", most=MOST_ROUNDS))
        case "arena":
            lengths = (rf"(?:of |for )?({_SHORT_LENGTH})", r"([0-9]{1,9}-(?:minute|hour))")
            if length := words.take(*lengths, rf"{name} ({NUMBER}){_NO_DAYS}"):
                fields["minutes"] = round(read_seconds(length.replace("-m", "m").replace("-h", "h"), MINUTE) / MINUTE)
            if not 1 <= fields.get("minutes", not is_new) <= MOST_ARENA_MINUTES:
                raise words.wrong(Text("An arena needs its minutes, from 1 to {most}.", most=MOST_ARENA_MINUTES))
        case "freezeout":
            fee = "(-?[0-9]{1,3}(?:,[0-9]{3}){1,2}|-?[0-9]{1,9})"
            fees = (rf"(?:fee|buy-?in) {fee}(?: chips)?", rf"(?:for )?{fee} chips", rf"{name} {fee}")
            if chips := words.take(*fees):
                fields["fee"] = int(chips.replace(",", ""))
            if not 1 <= fields.get("fee", not is_new) <= LARGEST_FEE:
                raise words.wrong(Text("A freezeout needs its fee, from 1 to {most:,} chips.", most=LARGEST_FEE))
        case "round-robin":
            cycles = words.take(r"(double|single)(?:-?round[- ]?robin)?")
            if cycles or is_new:
                fields["cycles"] = 2 if cycles == "double" else 1
    if format != "swiss" and words.mentions(rf"{NUMBER}[- ]?rounds?"):
        raise words.wrong(Text("Only a Swiss has a number of rounds to choose."))
    words.has(name)
    return fields


def read_seconds(length: str, unit: int) -> float:
    """The seconds in a length of time. A bare number counts in this unit."""
    return int(length) * unit if length.lstrip("-").isdigit() else seconds_in(length)
