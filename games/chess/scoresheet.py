"""Splits a stream of PGN into games, each with its tags and the words of its main line.

python-chess's reader is not used: it passes over words that it cannot read, and sets no bound on a game.
Section numbers are those of the PGN standard.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TextIO

LONGEST_GAME = 1_000_000
"""The most characters that a game, or one line, may have."""
DEEPEST_VARIATION = 100
LOST_SIGN = "\N{REPLACEMENT CHARACTER}"
"""What decoding leaves of a sign in Latin-1: among moves, a no-break space, "±", "½" or "×"."""

_SPACE = rf"[\s{LOST_SIGN}]"
# §7 doubles a backslash, but many programs do not. So one before the last quote of a tag does not escape it.
_LAST_BACKSLASH = r'\\(?="\s*\][^"]*(?:$|\[\s*\w+\s*"))'
_TAG = rf'\[\s*(?P<name>\w+){_SPACE}*"(?P<value>(?:[^\\]|\\.)*?(?:{_LAST_BACKSLASH})?)"\s*\]'
_HALF = f"[½{LOST_SIGN}]"
_RESULT = rf"(?:1[-–—]0|0[-–—]1|1/2(?:[-–—]1/2)?|{_HALF}[-–—]{_HALF}|½|\*)"
_BETWEEN_WORDS = rf"\s\ufeff\x1a,{LOST_SIGN}"
# A lost sign that starts a move may be a piece, in another alphabet or in a chess font. It must not become a pawn.
_LOST_PIECE = rf"(?<!\S){LOST_SIGN}(?=[a-h1-8]?x?[a-h][1-8])"
_WORD = rf"(?:{_LOST_PIECE}|[^{_BETWEEN_WORDS}])[^{_BETWEEN_WORDS};$(){{}}\[]*"
_GLYPHS = "!?+#=±∓⩲⩱∞□"
_TOKEN = re.compile(
    rf"""(?P<comment>\{{)
    | (?P<tag>{_TAG})
    | (?P<broken_tag>\[.*)
    | (?P<open>\()
    | (?P<close>\))
    | (?P<result>{_RESULT})(?![\w/-])
    | (?P<first_move>1\.(?!\ ?[.…]))
    | (?P<remark>;.* | \$\d+ | \d*(?:\ ?[.…])+ | [1-9]\d*(?={_SPACE}|$) | e\.p\.? | [{_GLYPHS}][{_GLYPHS}/-]* | -/?\+)
    | (?P<word>{_WORD}(?:\([QRBNK]\) | (?<=\w){LOST_SIGN}(?=[a-h][1-8]))?)""",
    re.VERBOSE,
)
_TAG_LINE = re.compile(rf"[\s\ufeff]*{_TAG}")
_GAME_END = re.compile(rf"(?:^|{_RESULT})$")


@dataclass(slots=True)
class Scoresheet:
    """One game as it is written."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    """The words of the main line, as far as the fault if there is one.

    A word that `LOST_SIGN` joins to a square ends in it.
    """
    result: str | None = None
    """The result that follows the moves, as it is written."""
    fault: str | None = None
    """The first error in the game's PGN syntax, with its line number."""


def scoresheets(file: TextIO) -> Iterator[Scoresheet]:
    reader = _Reader()
    for line in iter(partial(file.readline, LONGEST_GAME + 1), ""):
        yield from reader.read(line)
    yield from reader.finish()


class _Reader:
    def __init__(self) -> None:
        self._line = 1
        self._previous = ""
        self._skipping = False
        self._begin()

    def _begin(self) -> None:
        self._sheet = Scoresheet()
        self._size = self._depth = 0
        self._in_moves = False
        self._comment_line = self._variation_line = 0

    def read(self, line: str) -> Iterator[Scoresheet]:
        """Reads one line, and yields the games that it completes."""
        if (self._skipping or self._comment_line) and _TAG_LINE.match(line):
            # A comment may quote a tag, but one that stands where a game would start shows a lost brace.
            if self._skipping or _GAME_END.search(self._previous):
                yield from self.finish()
            self._skipping = False
        if not self._skipping:
            self._size += len(line)
            if self._size > LONGEST_GAME:
                self._fail(
                    f"the game is over the limit of {LONGEST_GAME:,} characters; reading resumes at the next tag"
                )
                yield from self.finish()
                self._skipping = True
            elif self._comment_line or not line.startswith("%"):  # §6
                yield from self._scan(line)
        self._line += line.endswith("\n")
        self._previous = line.rstrip()[-len("1/2-1/2") :]

    def finish(self) -> Iterator[Scoresheet]:
        """Yields the game that is being read, if one has begun, and gets ready for the next."""
        if self._comment_line:
            self._fail('the comment has no closing "}"', self._comment_line)
        if self._depth:
            self._fail('the variation has no closing ")"', self._variation_line)
        if self._in_moves or self._sheet.tags or self._sheet.fault:
            yield self._sheet
        self._begin()

    def _scan(self, line: str) -> Iterator[Scoresheet]:
        at = 0
        while True:
            if self._comment_line:
                if not (at := line.find("}", at) + 1):
                    return
                self._comment_line = 0
            if not (token := _TOKEN.search(line, at)):
                return
            if self._starts_game(token, opens_paragraph=not at and not self._previous):
                yield from self.finish()
            at = token.end()
            self._take(token)
            if token.lastgroup == "result" and not self._depth:
                self._sheet.result = token[0]
                yield from self.finish()

    def _starts_game(self, token: re.Match[str], *, opens_paragraph: bool) -> bool:
        """Whether another game starts here, although the last one has no result."""
        if token.lastgroup == "tag":
            return self._in_moves or token["name"] == next(iter(self._sheet.tags), None)
        return token.lastgroup == "first_move" and opens_paragraph and self._in_moves and not self._depth

    def _take(self, token: re.Match[str]) -> None:
        match token.lastgroup:
            case "word" | "result" as kind:
                self._in_moves = True
                if kind == "word" and not self._depth and not self._sheet.fault:
                    self._sheet.moves.append(token[0].rstrip(f"{_GLYPHS}/-") or token[0])
            case "comment":
                self._comment_line = self._line
            case "tag":
                self._sheet.tags[token["name"]] = re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
            case "broken_tag" if not self._depth:
                self._fail('a tag must read [Name "value"]')
            case "open":
                if not self._depth:
                    self._variation_line = self._line
                self._depth += 1
                if self._depth == DEEPEST_VARIATION + 1:
                    self._fail(f"variations are nested past the limit of {DEEPEST_VARIATION}")
            case "close" if self._depth:
                self._depth -= 1
            case "close":
                self._fail('")" closes no variation')

    def _fail(self, fault: str, line: int | None = None) -> None:
        self._sheet.fault = self._sheet.fault or f"line {line or self._line}: {fault}"
