"""People type their own language's words in chat, in rooms and in the browser. The English always works."""

import pytest

from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.card_room import first_button
from tests.arbiter.stage import play
from tests.typed_languages import FRENCH, GERMAN, SPANISH

KING_AND_ROOK = "chess 5+3 white from 7k/8/8/8/8/8/R7/4K3 w - - 0 1"


async def pair(hall, first, second=None, game="chess 5+3 white"):
    hall.languages |= {"ana@example.net": first, "ben@example.net": second}
    return await hall.pair(game)


async def types_in_browser(person, words):
    await person.asks(element("act", words, xmlns=NS, seq=person.state.seq, details="true"), person.state.jid)


async def test_each_types_and_reads_their_own_letters_and_the_record_is_canonical(hall):
    ana, ben = await pair(hall, GERMAN, FRENCH)
    await ana.says("Sf3")
    assert "1. Cf3" in ben.read
    await ben.says("Cc6, s’il te plaît")
    assert "1... Sc6" in ana.read
    await ana.says("ben: Springer nach c3")
    assert await ben.says("moves") == "1. Cf3 Cc6 2. Cc3"
    assert "2. Nc3" in await ben.says("pgn")
    assert ben.state.view["last"] == "b1c3"


async def test_only_the_readers_own_language_is_read(hall):
    ana, _ = await pair(hall, FRENCH)
    for words in ("Sf3", "aufgeben"):
        await ana.says(words)
    assert (ana.state.status, ana.state.view["last"]) == ("playing", None)


@pytest.mark.parametrize("words", ["Re2", "Re2 please", "I play Re2", "ben Re2", "Re2 against ben"])
async def test_a_letter_with_two_meanings_is_never_played_by_any_route(hall, words):
    ana, _ = await pair(hall, FRENCH, game=KING_AND_ROOK)
    answer = await ana.says(words)
    assert "e1e2 for the king on e1" in answer
    assert "a2e2 for the rook on a2" in answer
    assert ana.state.view["last"] is None


async def test_the_move_box_takes_the_users_letters_and_commands(hall):
    ana, _ = await pair(hall, FRENCH, game=KING_AND_ROOK)
    with pytest.raises(Refusal, match="e1e2"):
        await types_in_browser(ana, "Re2")
    await types_in_browser(ana, "Te2")
    assert ana.state.view["last"] == "a2e2"
    await types_in_browser(ana, "J’abandonne")
    assert ana.state.view["outcome"]["reason"].startswith("resignation")


async def test_a_programs_letters_are_english_whatever_it_reads(hall):
    ana, _ = await pair(hall, FRENCH, game=KING_AND_ROOK)
    await ana.acts("Re2")
    assert ana.state.view["last"] == "a2e2"


@pytest.mark.parametrize(
    ("language", "words", "title", "side"),
    [
        (GERMAN, "ben herausfordern", "chess 10+5", None),
        (GERMAN, "Herausforderung ben Schach 3+2 weiss", "chess 3+2", 0),
        (GERMAN, "Ich möchte Schach 5 Minuten gegen ben spielen, danke", "chess 5+0", None),
        (GERMAN, "challenge ben schach 5+3", "chess 5+3", None),
        (FRENCH, "defier blanche aux echecs 5+3", "chess 5+3", None),
        (SPANISH, "¡Retar a ben!", "chess 10+5", None),
    ],
)
async def test_a_challenge_in_the_players_words(hall, language, words, title, side):
    hall.languages["ana@example.net"] = language
    ana, *_ = [await hall.person(name) for name in ("ana", "ben", "blanche")]
    await ana.says(words)
    [sent] = [one for name in ("ben", "blanche") for one in hall.hall.challenges.sent_to(f"{name}@example.net")]
    assert (sent.terms.title, sent.terms.side) == (title, side)


async def test_options_take_thousands_as_the_language_writes_them(hall):
    hall.languages["ana@example.net"] = GERMAN
    ana = await hall.person("ana")
    await ana.says("öffnen poker 5/10 buy-in 2.000")
    assert ana.state.view["title"] == "no-limit hold'em 5/10 buy-in 2000"


@pytest.mark.parametrize(
    ("language", "words", "status"),
    [
        (GERMAN, "Ja, bitte", "finished"),
        (GERMAN, "Remis annehmen", "finished"),
        (FRENCH, "Accepter la nulle !", "finished"),
        (SPANISH, "si", "finished"),
        (GERMAN, "Remis ablehnen", "playing"),
        (GERMAN, "nein danke", "playing"),
        (SPANISH, "no", "playing"),
    ],
)
async def test_an_offer_is_answered_in_the_players_words(hall, language, words, status):
    ana, ben = await pair(hall, SPANISH, language)
    await play(ana, ben, "e4 e5")
    await ana.says("¿Tablas?")
    assert ben.state.view["offer"]
    await ben.says(words)
    assert (ben.state.status, ben.state.view.get("offer")) == (status, None)


@pytest.mark.parametrize("words", ["Aufgeben?", "bitte aufgeben", "aufgebne"])
async def test_a_doubtful_resignation_is_asked_about_and_ja_confirms_it(hall, words):
    ana, ben = await pair(hall, GERMAN)
    await play(ana, ben, "e4 e5")
    await ana.says(words)
    assert ana.state.status == "playing"
    await ana.says("Ja")
    assert ana.state.status == "finished"


async def test_a_players_own_text_is_never_translated(hall):
    ana, ben = await pair(hall, GERMAN)
    await ana.says("say ich gebe auf")
    assert "ich gebe auf" in ben.read
    await ana.says("bitte say Schach")
    assert "chess" not in ben.read


async def test_in_a_room_only_a_words_plain_forms_are_done_and_all_else_is_talk(hall):
    ana, ben = await pair(hall, GERMAN)
    await play(ana, ben, "e4 e5")
    room, seq = ana.state.table, ana.state.seq
    await ana.joins(room)
    talk = ["Aufgabe", "aufgeben?", "bitte aufgeben", "nicht aufgeben", "„aufgeben“", "ja", "Hilfe!", "Schach!"]
    talk += ["Rochade", "spielen wir morgen", "ich will Remis", "Remis, Ben", "zurück", "die Dame auf d1 ist stark"]
    talk += ["3 Partien", "ben Wertung"]
    for words in talk:
        await ana.says_in(room, words)
    await ana.says_in(room, "say aufgeben")
    assert [note.text for note in hall.notes(room_notes.Talk)] == [*talk, "aufgeben"]
    assert hall.hall.tables.get(room).seq == seq
    await ana.says_in(room, "Sf3")
    await ana.says_in(room, "Ich gebe auf.")
    view = (await ben.looks_at(ben.state.jid)).view
    assert (view["last"], view["outcome"]["reason"]) == ("g1f3", "resignation")


async def test_poker_is_played_in_each_players_words(hall, monkeypatch):
    first_button(monkeypatch, 0)
    ana, ben = await pair(hall, GERMAN, FRENCH, "poker 5/10")
    await ana.says("auf 30 erhöhen")
    await ben.says("Je suis")
    assert ben.state.view["pot"] == 60


async def test_help_names_commands_and_games_in_the_words_that_the_reader_types(hall):
    hall.languages["cat@example.net"] = GERMAN
    assert "spielen Schach" in await (await hall.person("cat")).says("help")
    ana, ben = await pair(hall, GERMAN)
    assert "Remis, abort, aufgeben" in await ana.says("help")
    assert "draw, abort, resign" in await ben.says("help")
    assert "\naufgeben: give up the game" in await ana.says("help all")


async def test_an_early_action_is_echoed_and_cancelled_in_the_readers_words(hall):
    early = next(person for person in await hall.pair("poker") if not person.state.my_turn)
    await early.says("language es")
    noted = await early.says("pasar/retirarse")
    assert '"pasar/retirarse"' in noted
    assert '"cancelar acción"' in noted
    assert '"pasar/retirarse"' in await early.says("tablero")
    assert 'Se cancela "pasar/retirarse"' in await early.says("cancelar accion")
