"""Checks one played game against every rule but those on secrets. Each check raises `Broken` at its first fault."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from tablehall._conformance.observation import NONSENSE, answers, probes, rendered
from tablehall._conformance.playthrough import STYLES, Playthrough, name_of, viewers, views
from tablehall._conformance.requirements import (
    legal_actions,
    read_legal,
    require_dict,
    require_out,
    require_outcome,
    require_string,
    require_view,
)
from tablehall._conformance.rules import Broken, Rule
from tablehall._conformance.values import contrast, stored
from tablehall._game import Json, Outcome, Position, Step
from tablehall._refusal import Refusal

_PNG = b"\x89PNG"


def check_views(played: Playthrough, random: Random) -> None:
    earlier: Sequence[Json | None] = [None] * len(played.views[0])
    for count, seen in enumerate(played.views):
        played.mark(count)
        for viewer, before, view in zip(viewers(played.format), earlier, seen, strict=True):
            require_dict(view, f"view({viewer})")
            if complaint := played.game.audit(before, view):
                raise Broken(Rule.AUDIT, f"Of the view of {name_of(viewer)}, it says: {complaint}")
        earlier = seen


def check_deal(played: Playthrough, random: Random) -> None:
    played.mark(0)
    deal = played.dealt_again(played.dealing.draws, random)
    if (setup := deal and stored(deal.setup)) != played.setup:
        raise Broken(Rule.DEAL, f"Dealt again with the same `random`, {contrast(played.setup, setup, 'setup')}.")


def check_replay(played: Playthrough, random: Random) -> None:
    for count, (position, other) in enumerate(zip(played.positions(), played.positions(), strict=True)):
        _require_same(played, position, count, Rule.REPLAY, "In a replay")
        if (news := position.news(played.names)) != (again := other.news(played.names)):
            raise Broken(Rule.REPLAY, f"In a replay, {contrast(news, again, 'the news')}.")
    if position.outcome != played.outcome:
        raise Broken(Rule.REPLAY, f"A replay ends with {position.outcome}, and not {played.outcome}.")


def check_actions(played: Playthrough, random: Random) -> None:
    game, tries = played.game, probes(played, random)
    if game.recognises(NONSENSE):
        raise Broken(Rule.REFUSAL, f'`recognises` takes "{NONSENSE}" for an action, so nobody could talk in its room.')
    for count, position in played.spot_checks():
        for seat in position.turn:
            for words in legal_actions(game, played.views[count][seat], seat):
                if not game.recognises(words):
                    raise Broken(Rule.LEGAL, f'"{words}" is legal for seat {seat}, but `recognises` denies it.')
                action = read_legal(position, seat, words)
                if (again := read_legal(position, seat, action, typed=True)) != action:
                    raise Broken(Rule.LEGAL, f'"{words}" is read as "{action}", but that is read as "{again}".')
            with suppress(Refusal):
                action = position.read(seat, NONSENSE)
                raise Broken(Rule.REFUSAL, f'`read` returns {action!r} for "{NONSENSE}".')
            answers(position, seat, tries[count])
            require_string(position.timeout(seat), "timeout")
            position.resignation(seat)
            position.withdrawal(seat)
        position.news(played.names)
        _require_same(played, position, count, Rule.ASKING, "After `read`, `timeout`, `withdrawal` and the like")


def check_words(played: Playthrough, random: Random) -> None:
    game, names = played.game, played.names
    for count, position in played.spot_checks():
        seen = played.views[count]
        for style in STYLES:
            news: object = position.news(names, style)
            if not isinstance(news, list | tuple) or not all(isinstance(line, str) for line in news):
                raise Broken(Rule.WORDS, f"`news` returned {news!r:.100}, and not a list of strings.")
            for viewer, view in zip(viewers(played.format), seen, strict=True):
                require_string(game.text(view, viewer, names, style), "text")
        for viewer, view in zip(viewers(played.format), seen, strict=True):
            require_view(view, f"view({viewer})", played.format)
            if (worded := position.translatable_view(viewer)) != view:
                raise Broken(Rule.TRANSLATABLE, f"From one to the other, {contrast(view, worded, f'view({viewer})')}.")
        for seat in position.turn:
            if not (prompt := game.prompt(seen[seat])):
                raise Broken(Rule.WORDS, f"It is the turn of seat {seat}, and its prompt is {prompt!r}.")
            require_string(prompt, "prompt")


def check_copy(played: Playthrough, random: Random) -> None:
    for count in (0, len(played.steps) // 2):
        position = played.position(count)
        copy = position.copy()
        for step in played.steps[count:]:
            copy.apply(step.seat, step.action)
        _require_same(played, copy, -1, Rule.COPY, "In a copy that is played to the end")
        _require_same(played, position, count, Rule.COPY, "When a copy is played to the end, in its original")
        if copy.outcome != played.outcome:
            raise Broken(Rule.COPY, f"A copy ends with {copy.outcome}, and not {played.outcome}.")


def check_early_ends(played: Playthrough, random: Random) -> None:
    """Lets a seat run out of time, and ends the game from outside its rules as a resignation does."""
    count = random.randrange(len(played.steps) or 1)
    if (position := played.position(count)).outcome:
        return
    seat = random.choice(position.turn)
    if played.format.pause is None:
        loss = Outcome(tuple(float(other != seat) for other in range(played.format.seats)), "resignation")
        position.outcome = outcome = position.resignation(seat) or loss
        require_outcome(played, outcome)
        _show(played, position)
        if played.game.suffix:
            require_string(played.game.export(played.record(count, outcome)), "export")
    position = played.position(count)
    timed_out = played.branch(count, seat, position.timeout(seat))
    position = timed_out.position(count + 1)
    _show(played, position)
    if position.outcome:
        require_outcome(played, position.outcome)


def check_withdrawals(played: Playthrough, random: Random) -> None:
    """Has all players but one leave a game for three or more, one after another."""
    if played.format.pause is not None or played.format.seats < 3:
        return
    count = random.randrange(len(played.steps) or 1)
    position, emptying = played.position(count), replace(played, steps=played.steps[:count])
    out = {*position.seats_out, *(seat for seat, when in played.out.items() if when <= count)}
    while not position.outcome and len(still_in := [n for n in range(played.format.seats) if n not in out]) > 1:
        seat, earlier = random.choice(still_in), tuple(position.seats_out)
        if (action := position.withdrawal(seat)) is None:
            return
        emptying.steps.append(Step(seat, action))
        emptying.mark(len(emptying.steps))
        position.apply(seat, action)
        out |= {seat, *position.seats_out}
        require_out(played, position, earlier, out)
        _show(played, position)
    if position.outcome:
        require_outcome(played, position.outcome)


def check_records(played: Playthrough, random: Random) -> None:
    game = played.game
    for count in (0, len(played.steps) // 2, len(played.steps)):
        played.mark(count)
        for style in STYLES:
            for line in game.write_moves(played.record(count), played.names, style):
                require_string(line, "write_moves")
        require_string(game.export_so_far(played.record(count)) or "", "export_so_far")
        require_string(game.write_position(played.views[count][-1]) or "", "write_position")
    for viewer in viewers(played.format) if game.suffix else ():
        require_string(game.export(played.record(), viewer), "export")


def check_statelessness(played: Playthrough, random: Random, *, pictures: bool = False) -> None:
    """Renders the same views before and after another game is dealt and started, which changes every secret."""
    count = random.randrange(len(played.steps) or 1)
    played.dealt_again(played.dealing.draws, random)
    turn = played.position(count).turn
    seen = {viewer: played.views[count][-1 if viewer is None else viewer] for viewer in (*turn[:1], None)}

    def render() -> dict[str, dict[str, object]]:
        return {name_of(v): rendered(played, view, v, to_act=v in turn, picture=pictures) for v, view in seen.items()}

    before = render()
    if deal := played.dealt_again((), random):
        views(played.game.start(stored(deal.setup)), played.format)
    for viewer, after in render().items():
        picture = after.get("the picture", _PNG)
        if not isinstance(picture, bytes) or not picture.startswith(_PNG):
            raise Broken(Rule.WORDS, f"`pictured` is true, and `picture` returned {picture!r:.40}.")
        if changed := [name for name in after if after[name] != before[viewer][name]]:
            how = f"Once another game has been dealt, the same view gives {viewer} something else in {changed[0]}."
            raise Broken(Rule.STATELESS, how)


def _require_same(played: Playthrough, position: Position, count: int, rule: Rule, when: str) -> None:
    for viewer, view in zip(viewers(played.format), played.views[count], strict=True):
        if (now := position.view(viewer)) != view:
            raise Broken(rule, f"{when}, {contrast(view, now, f'view({viewer})')}.")


def _show(played: Playthrough, position: Position) -> None:
    for viewer in viewers(played.format):
        require_view(view := position.view(viewer), f"view({viewer})", played.format)
        rendered(played, view, viewer)
    position.news(played.names)


Check = Callable[[Playthrough, Random], None]
FOUNDATIONS: tuple[Check, ...] = (check_views, check_deal, check_replay, check_statelessness)
"""The other checks compare one game with another, which means nothing if one of these fails."""
FURTHER: tuple[Check, ...] = (
    check_actions,
    check_words,
    check_copy,
    check_early_ends,
    check_withdrawals,
    check_records,
)
