"""Plays a game beside a twin, and judges each difference in what somebody sees.

A viewer is *unaware* until something that they see differs. Nobody has told the check what the rules hide, so it
checks that the game is consistent with itself, in three ways:

- The view is all that its reader may know. While that is the same, so must be the news, the answers and the records.
- The news and the text are what the rules show. A view that differs without them holds more than it should, if the
  change is one that is still to matter.
- `Position.secrets`, if the game has it, names what one seat alone may see. Even with the text, no other view may keep
  repeating it. `Echoes` counts that, since a score may go from 4 to 5 by chance just as a die does.

Whatever else differs, such as who wins a showdown or whether a shot hits, is the rules at work.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from tablehall._conformance.observation import Lens, Moment, rendered
from tablehall._conformance.playthrough import STYLES, Playthrough, Viewer, name_of
from tablehall._conformance.rules import Broken, Rule
from tablehall._conformance.twins import Twin
from tablehall._conformance.values import contrast, differences
from tablehall._refusal import Refusal
from tablehall._text import Text

_LEAST_ECHOES = 5
_ECHO_SHARE = 0.9


@dataclass(frozen=True)
class Leak:
    """A difference that shows after `count` steps of a game."""

    played: Playthrough
    count: int
    rule: Rule
    explain: Callable[[], str]
    """Called only for a report, since it may draw pictures."""

    def broken(self) -> Broken:
        self.played.mark(self.count)
        return Broken(self.rule, self.explain())


@dataclass
class Echoes:
    """For each key of a view, how often it changed along with another's secret, and how often into the same words."""

    changes: Counter[str] = field(default_factory=Counter)
    echoes: dict[str, list[Leak]] = field(default_factory=dict)

    def proved(self) -> Leak | None:
        for key, leaks in self.echoes.items():
            if len(leaks) >= max(_LEAST_ECHOES, _ECHO_SHARE * self.changes[key]):
                return min(leaks, key=lambda leak: leak.count)
        return None


class Comparison:
    """One game and one twin. `run` raises `Broken` at a leak, and otherwise leaves what it has learnt in attributes."""

    def __init__(self, played: Playthrough, twin: Twin, lens: Lens, echoes: Echoes, *, declares: bool) -> None:
        self._played, self._twin, self._lens, self._echoes, self._declares = played, twin, lens, echoes, declares
        self._unaware = [viewer for viewer in lens.viewers if viewer is None or viewer != twin.actor]
        self._doubts: list[Leak] = []
        """Differences that are leaks if the change turns out to matter."""
        self._owners: list[int] = []
        """The seats whose `secrets` differ now."""
        self._was_declared = False
        self._unseen_at: list[int] = []
        """The moments at which a spectator could not tell the two apart."""
        self.moments = 0
        self.has_mattered = False
        self.hidden_from: set[Viewer] = set()
        """Those who were unaware while another viewer was not, or while the change was still to matter."""

    def run(self, moments: Iterable[Moment]) -> None:
        for one, other in zip(moments, self._lens.moments(self._twin.played, self._twin.start), strict=False):
            self.moments += 1
            has_parted = (one.turn, one.outcome) != (other.turn, other.outcome)
            knowing = [viewer for viewer in self._lens.viewers if one.views[viewer] != other.views[viewer]]
            self.has_mattered |= has_parted or bool(knowing)
            if not has_parted:
                self._judge(one, other, knowing)
            if self._doubts and (has_parted or any(_is_told(one, other, viewer) for viewer in knowing)):
                raise self._doubts[0].broken()
            if has_parted or not (self._unaware or self._doubts):
                break
            if one.outcome and one.count == len(self._played.steps) and self.has_mattered and not self._is_released:
                self._compare_finished_records()
        if self.has_mattered:
            for count in sorted({*self._unseen_at[:1], *self._unseen_at[-1:]}):
                self._compare_records_in_play(count)

    @property
    def _is_released(self) -> bool:
        """Whether the game has called the change a secret, and no longer does."""
        return self._was_declared and not self._owners

    def _judge(self, one: Moment, other: Moment, knowing: list[Viewer]) -> None:
        if self._played.game.open_information:
            self._require_open(one, other, knowing)
            return
        self._owners = [seat for seat in self._lens.seats if one.secrets[seat] != other.secrets[seat]]
        self._was_declared |= bool(self._owners)
        is_spent = one.outcome is not None or (bool(knowing) and all(viewer in one.seats_out for viewer in knowing))
        may_be_shown = self._is_released or (is_spent and not self._owners)
        is_news = one.news != other.news
        if not one.outcome:
            self._look_for_seed(one)
        uninformed = [viewer for viewer in self._unaware if viewer not in knowing]
        for viewer in self._unaware if not may_be_shown else ():
            if viewer in knowing and viewer not in self._owners:
                self._judge_view(one, other, viewer, knowing)
        if uninformed and not may_be_shown:
            if is_news:
                self._judge_news(one, other, uninformed[-1])
            elif None in knowing and None in self._unaware:
                how = f"{_view_change(one, other, None)}, which {name_of(uninformed[0])} is not shown. Anyone can watch"
                self._suspect(self._leak(one.count, Rule.SECRET_IN_VIEW, how))
        self._unaware = [] if is_news else uninformed
        for seat in self._lens.seats:
            if seat in self._unaware and one.answers[seat] != other.answers[seat]:
                call = next(call for call, answer in one.answers[seat].items() if other.answers[seat][call] != answer)
                change = contrast(one.answers[seat][call], other.answers[seat][call], f"the answer to {call}")
                how = f"for seat {seat}, whose view stays the same, {change}"
                raise self._leak(one.count, Rule.SECRET_IN_REFUSAL, how).broken()
        if knowing or not self.has_mattered:
            self.hidden_from = set(self._unaware) or self.hidden_from
        if None in self._unaware and not may_be_shown and not one.outcome:
            self._unseen_at.append(one.count)

    def _judge_view(self, one: Moment, other: Moment, viewer: Viewer, knowing: list[Viewer]) -> None:
        """Judges the first difference in a viewer's view."""
        leak = Leak(self._played, one.count, Rule.SECRET_IN_VIEW, partial(self._explain_view, one, other, viewer))
        own = _styles(one, other, viewer)
        # Where one seat's text is the only sign of a secret, a style that shows it to that seat alone is such a sign.
        is_strict = bool(self._owners) or not self._declares
        shown_to_any = {style for seat in knowing for style in _styles(one, other, seat)} if is_strict else own
        if one.news == other.news and not (own and own >= shown_to_any):
            self._suspect(leak)
        elif self._owners:
            self._count_echoes(one, other, viewer, leak)

    def _judge_news(self, one: Moment, other: Moment, uninformed: Viewer) -> None:
        """Judges news that differs for a viewer whose view does not.

        It may tell of an action that the view forgets, unless others were choosing too, or it repeats a secret.
        """
        name = next(name for name in one.news if one.news[name] != other.news[name])
        before, after = json.loads(one.news[name]), json.loads(other.news[name])
        is_of_the_action = self._twin.actor is not None and one.count == self._twin.start
        if is_of_the_action and not (self._twin.is_sealed or self._is_echo(one, other, before, after)):
            return
        how = f"{contrast(before, after, name)}, though the view of {name_of(uninformed)} stays the same"
        self._suspect(self._leak(one.count, Rule.SECRET_IN_NEWS, how))

    def _is_echo(self, one: Moment, other: Moment, before: object, after: object) -> bool:
        """Whether a value has changed by nothing but words by which a seat's `secrets` have changed."""
        out, into = _exchange(before, after)
        secrets = (_exchange(one.secrets[seat], other.secrets[seat]) for seat in self._owners)
        return bool(out and into) and any(out <= gone and into <= come for gone, come in secrets)

    def _look_for_seed(self, one: Moment) -> None:
        """A view that holds a seed tells all that follows from it, even if its text rightly differs too."""
        for viewer in self._unaware if self._twin.seeds else ():
            view = json.dumps(one.whole_views[viewer])
            for seed in self._twin.seeds:
                if re.search(rf"\b{seed}\b", view):
                    how = f"the game changes. Yet view({viewer}) holds that random number, {seed}, for anyone to use"
                    self._doubts.append(self._leak(one.count, Rule.SECRET_IN_VIEW, how))

    def _require_open(self, one: Moment, other: Moment, knowing: list[Viewer]) -> None:
        if None in knowing:
            self._unaware = []
        elif knowing:
            how = f"{_view_change(one, other, knowing[0])}, though the view of a spectator stays the same"
            raise self._leak(one.count, Rule.OPEN, how).broken()

    def _suspect(self, leak: Leak) -> None:
        if self._owners:
            raise leak.broken()
        self._doubts.append(leak)

    def _count_echoes(self, one: Moment, other: Moment, viewer: Viewer, leak: Leak) -> None:
        before, after = json.loads(one.views[viewer]), json.loads(other.views[viewer])
        for key in before:
            if parts := [*differences(before[key], after.get(key))]:
                tally = f"{key} {viewer is None}"
                self._echoes.changes[tally] += 1
                if any(self._is_echo(one, other, old, new) for _, old, new in parts):
                    self._echoes.echoes.setdefault(tally, []).append(leak)

    def _explain_view(self, one: Moment, other: Moment, viewer: Viewer) -> str:
        first, second = (
            rendered(self._played, moment.whole_views[viewer], viewer, to_act=viewer in one.turn, picture=True)
            for moment in (one, other)
        )
        shown = [name for name in first if first[name] != second[name]]
        also = f" It also shows in {Text.listed(shown)}." if shown else ""
        if self._owners:
            why = f"`secrets` says that only seat {self._owners[0]} may see this."
        else:
            why = (
                f"The news does not tell of it, nor does the text of {name_of(viewer)}{' in every style' * bool(also)}."
            )
        return f"When {self._twin.change}, {_view_change(one, other, viewer)}.{also} {why}"

    def _compare_records_in_play(self, count: int) -> None:
        game, names = self._played.game, self._played.names
        self._compare_records(
            count, "`write_moves`", lambda played: {s: game.write_moves(played.record(count), names, s) for s in STYLES}
        )
        self._compare_records(count, "`export_so_far`", lambda played: game.export_so_far(played.record(count)))

    def _compare_finished_records(self) -> None:
        game, count = self._played.game, len(self._played.steps)
        for viewer in dict.fromkeys([*self._unaware[:1], *self._unaware[-1:]]) if game.suffix else ():
            self._compare_records(count, f"`export` for {name_of(viewer)}", partial(_export, viewer=viewer))
        if None in self._unaware:
            self._compare_records(count, "`write_moves`", lambda one: game.write_moves(one.record(), one.names))
            if game.reviewable(self._played.format):
                self._compare_records(count, "`review`", _review)

    def _compare_records(self, count: int, name: str, write: Callable[[Playthrough], object]) -> None:
        written = []
        for played in (self._played, self._twin.played):
            played.mark(count)
            written.append(json.loads(self._lens.clear(write(played))))
        if written[0] != written[1]:
            how = f"{contrast(written[0], written[1], name)}, though no view of its reader's has shown that"
            raise self._leak(count, Rule.SECRET_IN_RECORD, how).broken()

    def _leak(self, count: int, rule: Rule, how: str) -> Leak:
        return Leak(self._played, count, rule, lambda: f"When {self._twin.change}, {how}.")


def _styles(one: Moment, other: Moment, viewer: Viewer) -> set[str]:
    """The styles in which a viewer's text differs."""
    return {style for style in STYLES if one.texts(viewer)[style] != other.texts(viewer)[style]}


def _is_told(one: Moment, other: Moment, viewer: Viewer) -> bool:
    return one.news != other.news or bool(_styles(one, other, viewer))


def _view_change(one: Moment, other: Moment, viewer: Viewer) -> str:
    return contrast(json.loads(one.views[viewer]), json.loads(other.views[viewer]), f"view({viewer})")


def _exchange(before: object, after: object) -> tuple[Counter[str], Counter[str]]:
    """The words and signs that have gone from a value, and those that have come."""
    old, new = (Counter(re.findall(r"\w+|[^\x00-\x7f]", json.dumps(it, ensure_ascii=False))) for it in (before, after))
    return old - new, new - old


def _export(played: Playthrough, viewer: Viewer) -> str:
    return played.game.export(played.record(), viewer)


def _review(played: Playthrough) -> object:
    try:
        return played.game.review(played.record())
    except Refusal as refusal:  # A program that it needs is missing.
        return str(refusal)
