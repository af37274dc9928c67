"""All that a player or a spectator can get out of a game at one moment."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from tablehall._conformance.playthrough import STYLES, Playthrough, Viewer
from tablehall._game import Json, Position, Step
from tablehall._refusal import Refusal

NONSENSE = "xyzzy"
_PROBES = 4
_LONG_WORD = re.compile(r"\\n|[A-Za-z0-9+/_-]{32,}")  # The n of a line break in JSON starts no word.
_HASH = re.compile(r"(?=[0-9]*[a-fA-F])[0-9a-fA-F]+|(?=.*[0-9])(?=.*[a-z])(?=.*[A-Z]).{43}")
"""In hex, or 32 bytes in base 64."""
_UNGUESSABLE_BITS = 64


def probes(played: Playthrough, random: Random) -> list[list[str]]:
    """For each moment, words that a player might try: actions of any turn, some with a number changed."""
    known = sorted({step.action for step in played.steps} | {NONSENSE})

    def slip(words: str) -> str:
        return re.sub(r"[0-9]+", lambda found: random.choice((found[0], str(random.randrange(11)), "99")), words)

    return [
        [NONSENSE, *random.choices(known, k=_PROBES), *map(slip, random.choices(known, k=_PROBES))]
        for _ in played.views
    ]


def answers(position: Position, seat: int, tries: Sequence[str]) -> dict[str, str | None]:
    """The action or the refusal that a seat gets for each of the words that it could send now."""
    asked: dict[str, Callable[[], str | None]] = {}
    if seat in position.turn:
        asked |= {f'read("{words}")': partial(position.read, seat, words) for words in tries}
    elif not position.outcome:
        asked |= {f'ahead("{words}")': partial(position.ahead, seat, words) for words in position.ahead_words}
    asked |= {f'aside("{words}")': partial(position.aside, seat, words) for words in position.aside_words}
    given: dict[str, str | None] = {}
    for call, ask in asked.items():
        try:
            given[call] = ask()
        except Refusal as refusal:
            given[call] = f"{refusal.condition}: {refusal}"
    return given


def rendered(
    played: Playthrough, view: Json, viewer: Viewer, *, to_act: bool = False, picture: bool = False
) -> dict[str, object]:
    """All that the game makes of a view, each under its name in a report."""
    game = played.game
    shown: dict[str, object] = {f"the text in the style {s}": game.text(view, viewer, played.names, s) for s in STYLES}
    if to_act:
        shown |= {"the prompt": game.prompt(view), "the legal actions": list(game.legal(view))}
    if viewer is None:
        shown["`write_position`"] = game.write_position(view)
    if picture and game.pictured:
        shown["the picture"] = game.picture(view, viewer, played.names)
    return shown


class Lens:
    """Makes the `Moment`s of a game and of its twins, with the same viewers and the same probing words for each.

    A commitment to the deal changes with every secret, and tells none. So what looks like a hash is blanked, unless the
    deal has so little chance in it that a player could try every deal against the hash.
    """

    def __init__(self, played: Playthrough, random: Random) -> None:
        self.seats = [seat for seat, player in enumerate(played.players) if player]
        self.viewers: list[Viewer] = [*self.seats, None]
        self.tries = probes(played, random)
        self.has_blanked = False
        self._blanks = sum((draw.bound - 1).bit_length() for draw in played.dealing.draws) >= _UNGUESSABLE_BITS

    def clear(self, value: object) -> str:
        """A value as JSON, without its hashes."""
        written = json.dumps(value, ensure_ascii=False)
        return _LONG_WORD.sub(self._blank, written) if self._blanks else written

    def _blank(self, found: re.Match[str]) -> str:
        if not _HASH.fullmatch(found[0]):
            return found[0]
        self.has_blanked = True
        return "(hash)"

    def moments(self, played: Playthrough, start: int = 0) -> Iterator["Moment"]:
        """Yields a game's moments from `start`, for as long as its steps can be played."""
        for count, position in enumerate(played.positions()):
            if count >= start:
                yield Moment(self, played, position, count)
                if count < len(played.steps) and not _takes(position, played.steps[count]):
                    return


class Moment:
    """What everyone can see of a game after `count` steps. Views, news and texts are as `Lens.clear` gives them."""

    def __init__(self, lens: Lens, played: Playthrough, position: Position, count: int) -> None:
        self._lens, self.played, self.count = lens, played, count
        self.turn, self.outcome, self.seats_out = position.turn, position.outcome, position.seats_out
        self.whole_views = {viewer: position.view(viewer) for viewer in lens.viewers}
        self.views = {viewer: lens.clear(view) for viewer, view in self.whole_views.items()}
        self.news = {
            f"the news in the style {style}": lens.clear(position.news(played.names, style)) for style in STYLES
        }
        self.news["the stage"] = lens.clear(position.stage)
        self.secrets = {seat: sorted(map(str, position.secrets(seat))) for seat in lens.seats}
        self.answers = {seat: answers(position, seat, lens.tries[count]) for seat in lens.seats}
        self._texts: dict[Viewer, dict[str, str]] = {}

    def texts(self, viewer: Viewer) -> dict[str, str]:
        """The viewer's text in each style."""
        if viewer not in self._texts:
            write = partial(self.played.game.text, self.whole_views[viewer], viewer, self.played.names)
            self._texts[viewer] = {style: self._lens.clear(write(style)) for style in STYLES}
        return self._texts[viewer]


def _takes(position: Position, step: Step) -> bool:
    """Whether the hall could apply this step here."""
    if not (position.outcome or step.seat in position.seats_out) and position.withdrawal(step.seat) == step.action:
        return True
    with suppress(Refusal):
        if position.aside(step.seat, step.action) == step.action:
            return True
    with suppress(Refusal):
        return step.seat in position.turn and (
            position.timeout(step.seat) == step.action or position.read(step.seat, step.action) == step.action
        )
    return False
