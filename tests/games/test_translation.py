"""All that a player reads from an installed game can be translated, as playthroughs in a pseudo-language show."""

import ast
import inspect
import re
from pathlib import Path
from random import Random

import pytest

from games.poker import news
from games.poker.variants import VARIANTS
from tablehall import Refusal, Text, game_names, load_game
from tablehall._conformance.playthrough import STYLES, viewers
from tablehall._text import without_advice
from tests.games.chess.boards import after
from tests.games.playthroughs import play_all, tables
from tests.games.poker.table import NAMES, POKER, Table
from tests.pseudo_language import english_in, in_pseudo

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
NOTATION = {
    "chess": r"[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8]",
    "poker": r"[2-9TJQKA][cdhs]",
}
WRONG_ACTIONS = {
    "blocks": ["a0", "a1", "a4", "j1", "t1"],
    "chess": ["O-O", "O-O-O", "claim", "claim Nf3", "e4=Q", "a1h8", *(p + s for p in ("", *"KQRBN") for s in SQUARES)],
    "dice": ["bid 30 6", "liar"],
    "nim": ["take 9"],
    "poker": [
        *("check", "fold", "call", "call 77", "all in", "bring in", "show"),
        *("raise", "raise 0", "raise 99999", "raise 1.5", "pat", "discard", "discard 1 1"),
    ],
}
WRONG_ACTIONS_A_TURN = 16
WRONG_OPTIONS = {
    "blocks": ["30x30", "endless", "0", "alone race"],
    "chess": [
        *("level 9", "from", "from " + "8" * 200, "from 8/8", "from 8/8/8/8/8/8/8/8", "from k7/8/8/8/8/8/8/K7"),
        *("from k7/8/8/8/8/8/8/KQ~6", "from k7/8/8/8/8/8/7P/K7 w - - 0 10000", "from 4k3/8/8/8/8/8/8/1R2K3 w Q"),
    ],
    "poker": ["sng 1/2", "3/1", "sng 0", "11max", "hu 3max"],
}
TABLES = [
    *tables(),
    # Random play at the usual tables never comes to these games' sentences.
    "blocks 4x6 endless",
    "blocks 4x20 8",
    "chess 960 level 3 from r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 96 80",
    "poker stud8 sng",
]


def english(text, game, allowed=()):
    """The English that is left of a text in the pseudo-language, besides the game's notation and `allowed`."""
    words = in_pseudo(text)
    for word in sorted(allowed, key=len, reverse=True):
        words = re.sub(rf"\b{re.escape(word)}\b", " ", words)
    if game.name in NOTATION:
        words = re.sub(rf"\b{NOTATION[game.name]}\b", " ", words)
    return english_in(words)


def english_shown(played):
    """The English in a game's news, and in each viewer's text, in every style and at every step."""
    game, names, found = played.game, [f"player{seat}" for seat in range(played.format.seats)], set()
    for position, seen in zip(played.positions(), played.views, strict=True):
        for style in STYLES:
            texts = (game.text(view, v, names, style) for v, view in zip(viewers(played.format), seen, strict=True))
            for text in (*position.news(names, style), *texts):
                found.update(english(text, game, names))
    return found


def refusals(attempt, tries):
    for words in tries:
        try:
            attempt(words)
        except Refusal as refusal:
            yield refusal.text


def action_refusals(position, seat, tries):
    return refusals(lambda words: position.aside(seat, words) or position.read(seat, words, typed=True), tries)


def texts_in(value):
    if isinstance(value, dict | list):
        return [text for part in (value.values() if isinstance(value, dict) else value) for text in texts_in(part)]
    return [value] if isinstance(value, Text) else []


def computed_messages(source):
    """The calls of `Text` in Python source whose messages are not literals, and so cannot be extracted."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [
        ast.unparse(call)
        for call in calls
        for message in call.args[: {"Text": 1, "Text.plural": 2}.get(ast.unparse(call.func), 0)]
        if not isinstance(message, ast.Constant)
    ]


@pytest.fixture(params=TABLES)
def playthroughs(request):
    return play_all(request.param)


def test_news_and_text_hold_no_english_but_names_and_notation(playthroughs):
    for played in playthroughs:
        assert not english_shown(played)


def test_prompts_and_refusals_hold_no_english_but_the_actions_to_type(playthroughs):
    random, refused = Random(0), 0
    for played in playthroughs:
        game, wrong = played.game, WRONG_ACTIONS.get(played.game.name, [])
        for position, seen in zip(played.positions(), played.views, strict=True):
            for seat in position.turn:
                tries = ["hello", *random.sample(wrong, min(len(wrong), WRONG_ACTIONS_A_TURN))]
                texts = list(action_refusals(position, seat, tries))
                refused += len(texts)
                for text in (game.prompt(seen[seat]), *texts):
                    assert not english(text, game, seen[seat].get("legal", ())), text
    assert refused


def test_an_outcomes_reason_is_a_message_with_no_parameters(playthroughs):
    for played in playthroughs:
        reason = played.outcome.reason
        assert (reason.message, reason.parameters) == (reason, {})


def test_a_view_holds_only_plain_strings(playthroughs):
    for played in playthroughs:
        assert not texts_in(played.views)


def test_a_translatable_view_equals_the_view_and_holds_no_english_in_its_texts(playthroughs):
    for played in playthroughs:
        *_, position = played.positions()
        views = [position.translatable_view(viewer) for viewer in viewers(played.format)]
        assert views == played.views[-1]
        assert not [text for text in texts_in(views) if english(text, played.game)]


@pytest.mark.parametrize("table", [*TABLES, "blocks race"])
def test_a_title_and_an_empty_table_hold_no_english(table):
    name, *words = table.split()
    game = load_game(name)
    format = game.configure(words)
    assert not english(format.title, game)
    for style in STYLES:
        assert not english(game.text(game.empty_view(format), None, [""] * format.seats, style), game)


@pytest.mark.parametrize("name", game_names())
def test_a_refusal_of_options_holds_no_english_but_words_to_type(name):
    game, tries = load_game(name), ["hello", *WRONG_OPTIONS.get(name, [])]
    texts = [
        *refusals(lambda words: game.configure(words.split()), tries),
        *refusals(lambda words: game.configure([], seats=11), [""]),
    ]
    assert len(texts) == len(tries) + 1
    for text in texts:
        assert not english(
            text, game, ["hello", game.example, "poker sng 500", "sng 500", *VARIANTS, *game.variants]
        ), text


def test_the_advice_to_claim_without_a_move_can_be_left_out():
    (text,) = action_refusals(after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"), 0, ["claim e4"])
    assert text == f'{without_advice(text)} Type "claim" alone to draw as it stands.'
    assert not english(text, load_game("chess"))


def test_showing_by_choice_and_a_split_pot_hold_no_english():
    table = Table((50, 50, 50), "Ks Kh Qs Qh 9c 9d Tc Td As 2s Jc Jd 4h 5c 7d Kc 8s", variant="omaha8").show(0)
    texts = [*action_refusals(table.hand, 0, ["show"]), *action_refusals(table.hand, 1, ["fold"])]
    texts += [*table.check_down().hand.news(NAMES, "words"), *action_refusals(table.hand, 0, ["show"])]
    assert {"Your cards will be shown at the end.", "ana wins 3 for low.", "Your cards are shown."} <= set(texts)
    assert not [text for text in texts if english(text, POKER, NAMES)]


@pytest.mark.parametrize("name", game_names())
def test_every_message_is_a_literal(name):
    module = Path(inspect.getfile(type(load_game(name))))
    for path in module.parent.rglob("*.py") if module.with_name("__init__.py").exists() else [module]:
        assert not computed_messages(path.read_text("utf-8")), path


def test_the_search_for_english_finds_a_plain_string_inside_a_text(monkeypatch):
    monkeypatch.setitem(news.STREET_HEADINGS, "flop", "Flop")
    assert set().union(*map(english_shown, play_all("poker limit"))) == {"Flop"}


def test_the_search_for_computed_messages_finds_one():
    assert computed_messages('Text("a"), Text.plural("a", f"{b}s", 2)') == ["Text.plural('a', f'{b}s', 2)"]
