"""Reads `FORMAT GAME [OPTIONS]` into a `Plan` and the `Terms` of its games. Options may come in any order."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from arbiter.phrases.lengths import LENGTH, write_length
from arbiter.table.terms import Terms
from arbiter.tournaments.format_words import FORMAT_WORDS, format_in, read_seconds, take_format
from arbiter.tournaments.game_words import take_terms
from arbiter.tournaments.option_words import NUMBER, OptionWords
from arbiter.tournaments.plan import IN_ROUNDS, FormatName, Plan
from arbiter.tournaments.start_words import read_start
from components.runtime.zones import UTC
from tablehall import Text
from tablehall.seconds import DAY, HOUR, MINUTE, WEEK

LONGEST_NAME = 60
LONGEST_WORDS = 500
MOST_MATCH_GAMES = 12

_CALLED = re.compile(r"(?:^|\s)(?:called|named):?(?:\s|$)", re.IGNORECASE)
_QUOTED = re.compile(r'["“„«]([^"“”„«»]*)["”“»]')
LONGEST_BREAK, LONGEST_ROUND, LATEST_ENTRY, SHORTEST_LEVEL = 4 * WEEK, 8 * WEEK, 3 * HOUR, 5
_TIME = rf"((?:{LENGTH} ?)*{LENGTH}|{NUMBER})"
_PERIODS = {"hour": HOUR, "day": DAY, "week": WEEK, "fortnight": 2 * WEEK}
_PERIODS |= {"hourly": HOUR, "daily": DAY, "weekly": WEEK}
_SPEEDS = {"slow": 10 * MINUTE, "turbo": 3 * MINUTE, "hyper": MINUTE}

Fields = dict[str, Any]


def read_tournament(text: str, now: float, zone: str = UTC) -> tuple[Plan, Terms]:
    """What the words after `tournament` ask for, at the Unix time `now`. Times are in `zone` unless they name another.

    Raises a `Refusal`, whose advice is a command that works.
    """
    words, name = _split(text, f"tournament {FORMAT_WORDS['swiss'].example}")
    if (format := format_in(words)) is None:
        if words.mentions("poker"):
            words.stem = f"tournament {FORMAT_WORDS['freezeout'].example}"
        raise words.wrong(Text("Name a format: swiss, round-robin, double round-robin, knockout, arena or freezeout."))
    words.stem = f"tournament {FORMAT_WORDS[format].example}"
    return _read(words, Plan(format, zone=zone, name=_name(words, name)), None, now)


def read_changes(text: str, id: str, plan: Plan, terms: Terms, now: float) -> tuple[Plan, Terms]:
    """A tournament's plan and terms with what the words after `edit tournament ID` name changed. Raises a `Refusal`."""
    words, name = _split(text, f"edit tournament {id}")
    words.filler = "in 10 minutes"
    if format_in(words) not in (None, plan.format):
        raise words.wrong(Text("A tournament keeps its format. For another, cancel it and make a new one."))
    return _read(words, plan if name is None else replace(plan, name=_name(words, name)), terms, now)


def _split(text: str, stem: str) -> tuple[OptionWords, str | None]:
    """The options, and what follows `called`."""
    options, *name = _CALLED.split(text, maxsplit=1)
    words = OptionWords(options, stem)
    if len(options) > LONGEST_WORDS:
        raise words.wrong(Text("Keep the options to {most} characters.", most=LONGEST_WORDS))
    return words, name[0] if name else None


def _name(words: OptionWords, typed: str | None) -> str | None:
    if typed is None:
        return None
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    name = name.removesuffix(".") if name.count(".") == 1 else name  # A sentence's full stop, but not that of "C.C."
    name = quoted[1].strip() if (quoted := _QUOTED.fullmatch(name)) else name
    is_text = all(one.isprintable() or one in "\u200c\u200d" for one in name)  # Persian and emoji need the joiners.
    if not (is_text and 1 <= len(name) <= LONGEST_NAME):
        raise words.wrong(Text("A name has 1 to {most} visible characters.", most=LONGEST_NAME), "called Friday Blitz")
    return name


def _read(words: OptionWords, plan: Plan, old: Terms | None, now: float) -> tuple[Plan, Terms]:
    """Each option takes its words, and what is left is the game's. There are `old` terms if this is a change."""
    fields = _take_club(words) | _take_pace(words, plan.format) | _take_size(words)
    fields |= _take_match_games(words, plan.format) | _take_levels(words, plan.format)
    fields |= _take_start(words, plan, now)
    fields |= take_format(words, plan.format, is_new=old is None)
    terms = take_terms(words, plan.format, old)
    is_league = plan.format == "round-robin" and terms.correspondence
    if "pace" not in fields and is_league != (old is not None and old.correspondence and plan.format == "round-robin"):
        fields |= {"pace": "at-once" if is_league else "break", "round_every": None}
    plan = replace(plan, **fields)
    if plan.pace == "at-once" and not is_league:
        words.stem = words.stem if old else "tournament round-robin chess 3 days"
        raise words.wrong(Text("Only a round robin with days for a move is played all at once."))
    return plan, terms


def _take_club(words: OptionWords) -> Fields:
    club = words.take(r"(?:for )?club ([^\s\0]+)", example="club kings")
    return {"club": club} if club else {}


def _take_size(words: OptionWords) -> Fields:
    example = "up to 16 players"
    if (most := words.take(rf"(?:up to|at most|max) ({NUMBER}) (?:players|entrants|people)", example=example)) is None:
        return {}
    if int(most) < 2:
        raise words.wrong(Text("A tournament needs at least two players."), example)
    return {"most_entrants": int(most)}


def _take_pace(words: OptionWords, format: FormatName) -> Fields:
    """How each round follows the one before."""
    periods, paces = "|".join(_PERIODS), []
    rest = words.take(rf"breaks? (?:of )?{_TIME}", rf"((?:{LENGTH})) breaks?", r"no breaks?()")
    every = words.take(
        rf"(?:an? |one |1 )?rounds? (?:every |each |an? |per )?({periods})",
        r"(hourly|daily|weekly) rounds",
        rf"(?:an? |one |1 )?rounds? every {_TIME}",
        *([rf"every ((?=\S+ ?[smh]){LENGTH}|hour)"] if format in IN_ROUNDS else ()),
    )
    if rest is not None:
        paces.append(Fields(pace="break", break_seconds=read_seconds(rest, 1), round_every=None))
    if every:
        paces.append(Fields(pace="times", round_every=_PERIODS.get(every) or read_seconds(every, MINUTE)))
    if words.has("manual rounds|rounds (?:by hand|manual(?:ly)?|on my word)|manual"):
        paces.append(Fields(pace="word", round_every=None))
    if words.has("(?:all )?at[- ]once"):
        paces.append(Fields(pace="at-once", round_every=None))
    if words.has("round[- ]by[- ]round") and not paces:
        paces.append(Fields(pace="break", round_every=None))
    if not paces:
        return {}
    _check_format(words, format, IN_ROUNDS, Text("This format has no rounds, and so no breaks between them."))
    if len(paces) > 1:
        raise words.wrong(Text("Choose one way for rounds to follow: a break, set times, or your word."), "break 30")
    if rest is not None:
        fault = Text("A break can be from {least} to {most}.", **_range(0, LONGEST_BREAK))
        _check(words, 0 <= paces[0]["break_seconds"] <= LONGEST_BREAK, fault, "break 30")
    if every:
        fault = Text("The time from round to round can be from {least} to {most}.", **_range(MINUTE, LONGEST_ROUND))
        _check(words, MINUTE <= paces[0]["round_every"] <= LONGEST_ROUND, fault, "rounds every 30 minutes")
    return paces[0]


def _take_match_games(words: OptionWords, format: FormatName) -> Fields:
    patterns = (rf"best[- ]of[- ]({NUMBER})", rf"({NUMBER})[- ]games?(?: (?:a|per) match| match(?:es)?)?")
    if (games := words.take(*patterns, rf"games ({NUMBER})")) is None:
        return {}
    _check_format(words, format, ["knockout"], Text("Only a knock-out has matches of several games."))
    if not 1 <= int(games) <= MOST_MATCH_GAMES:
        raise words.wrong(Text("A match has from 1 to {most} games.", most=MOST_MATCH_GAMES), "games 2")
    return {"match_games": int(games)}


def _take_levels(words: OptionWords, format: FormatName) -> Fields:
    """A freezeout's own options. In other formats "level 3" is the game's."""
    fields: Fields = {}
    late = words.take(rf"late[- ](?:entry|reg(?:istration)?) (?:for |of )?{_TIME}", r"no late[- ](?:entry|reg)()")
    level = words.take(rf"(?:levels|level length|blinds(?= every)) (?:every |of )?{_TIME}", rf"({LENGTH}) levels")
    if format == "freezeout":
        level = level or words.take(rf"level {_TIME}", f"({'|'.join(_SPEEDS)})(?:[- ]turbo)?", example="levels 5")
    if late is not None:
        fields["late_seconds"] = read_seconds(late, MINUTE)
    if level:
        fields["level_seconds"] = _SPEEDS.get(level) or read_seconds(level, MINUTE)
    if fields:
        _check_format(words, format, ["freezeout"], Text("Only a freezeout has levels, or a time for late entry."))
    if late is not None:
        fault = Text("Late entry can be from {least} to {most}.", **_range(0, LATEST_ENTRY))
        _check(words, 0 <= fields["late_seconds"] <= LATEST_ENTRY, fault, "late entry 15 minutes")
    if level:
        fault = Text("A level can be from {least} to {most}.", **_range(SHORTEST_LEVEL, HOUR))
        _check(words, SHORTEST_LEVEL <= fields["level_seconds"] <= HOUR, fault, "levels 5 minutes")
    return fields


def _take_start(words: OptionWords, plan: Plan, now: float) -> Fields:
    once, by_word = words.has("once|no repeats?"), words.has("(?:starts? )?on my word|no time")
    start = read_start(words, now, plan.zone, before=plan.starts_at)
    if by_word and start.at is not None:
        raise words.wrong(Text("It starts either at a time or on your word."), "at 19:30")
    at = None if by_word else start.at or plan.starts_at
    weekly = start.weekly or (plan.weekly and not (once or by_word))
    if weekly and at is None:
        raise words.wrong(Text("A weekly tournament needs a day and a time."), "every friday at 19:30")
    return {"starts_at": at, "zone": start.zone, "weekly": weekly}


def _check_format(words: OptionWords, format: FormatName, suited: Collection[FormatName], fault: Text) -> None:
    if format not in suited:
        raise words.wrong(fault)


def _check(words: OptionWords, is_sound: bool, fault: Text, example: str) -> None:
    if not is_sound:
        raise words.wrong(fault, example)


def _range(least: int, most: int) -> dict[str, Text]:
    return {"least": write_length(least), "most": write_length(most)}
