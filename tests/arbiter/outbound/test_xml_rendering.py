"""Each person reads their own language. A pseudo-language shows any English that would be left."""

import re
from typing import get_args

import pytest

from arbiter.live.news_text import _SENTENCES
from arbiter.lobby.announcements import DELAY_SECONDS
from arbiter.table.news import NewsKind
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tests.arbiter.card_room import PAUSE, play_hand, seated
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.stage import FOOLS_MATE, play, staged
from tests.pseudo_language import PSEUDO, english_in, uncircled

# Links, addresses, ids, names, moves and cards are the same in every language.
_NEUTRAL = re.compile(r"http://\S+|[\w.]+@[\w.]+|\b[a-z0-9]{6}[0-9]\b|\b(ana|ben|cat)\b|\b[KQRBN][a-h]?x?[a-h][1-8]")
POKER_WORDS = ("fold", "check", "call", "raise")


def english(bodies, *commands):
    """The words that no catalogue was asked for, besides these commands, which are typed in English."""
    return {word for body in bodies for word in english_in(_NEUTRAL.sub(" ", body))} - {*commands}


@pytest.fixture(params=[staged, pytest.param(troupe, marks=pytest.mark.slow)], ids=["one arbiter", "shards"])
async def hall(request, tmp_path):
    async with request.param(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        stage.languages["ana@example.net"] = PSEUDO
        yield stage


async def test_each_reads_an_announcement_in_their_own_language(hall):
    ana, ben, cat = [await hall.person(name) for name in ("ana", "ben", "cat")]
    for person in ana, ben:
        await person.joins("lobby")
    await cat.says("seek chess 5+3 white")
    await hall.wait(DELAY_SECONDS)
    texts = {device: note.notice.text for note in hall.notes(room_notes.Announce) for device in note.jids}
    assert (english([texts[ana.jid]]), uncircled(texts[ana.jid])) == (set(), texts[ben.jid])


async def test_a_whole_game_of_chess_is_played_in_a_pseudo_language_against_someone_who_reads_english(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ben.says(f"challenge {ana.bare} chess 5+3 black rated")
    for words in ("accept", "e5", "takeback", "f3", "e4", "draw", "help"):
        await ana.says(words)
    await play(ben, ana, "decline")
    await play(ben, ana, "e5 g4")
    await ben.says("say ♞")
    await ben.says("Qh4")
    await ben.says("rematch")

    assert ana.state.view["outcome"] == {"scores": [0, 1], "reason": "checkmate"}
    assert ana.state.view["title"] == "chess 5+3 rated"
    assert english(ana.bodies, "draw", "abort", "resign") == set()
    assert "Game over: ben won by checkmate." in uncircled(ana.read)
    assert "Game over: ben won by checkmate." in ben.read
    assert all(uncircled(body) == body for body in ben.bodies)


async def test_an_evening_of_poker_is_played_in_a_pseudo_language(hall):
    ana, *others = people = await seated(hall, "poker 3max")
    for _ in range(3):
        await play_hand(people)
        await hall.wait(PAUSE)
    for words in ("sit out", "back", "chips", "rebuy", "games", "stand"):
        await ana.says(words)
    await play_hand(others)
    await hall.wait(0)
    assert ana.state.seat is None
    assert english(ana.bodies, "back", *POKER_WORDS) == set()


async def test_a_tables_title_and_news_can_still_be_translated_after_a_restart(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        hall.languages["ana@example.net"] = PSEUDO
        ana, ben = await seated(hall, "poker 5/10", "ana ben")
        await ben.says("sit out")
        await hall.crash()
        told = await ana.says("board"), await ana.says("games")
        assert english(told, *POKER_WORDS) == set()
        assert ("ben sits out" in uncircled(told[0]), "hold'em 5/10" in uncircled(told[1])) == (True, True)


async def test_a_program_gets_the_same_condition_in_any_language(hall):
    _, ana = await hall.pair(names=("ben", "ana"))
    with pytest.raises(Refusal) as refused:
        await ana.acts("e5")
    assert (refused.value.condition, english([refused.value.text])) == ("out-of-turn", set())
    assert ana.stanzas[-1].find(f".//{{{NS}}}out-of-turn").get("brief") in refused.value.text


async def test_in_a_room_each_spectator_reads_their_own_language_and_the_history_is_in_english(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        hall.languages["ana@example.net"] = PSEUDO
        ben, cat = await hall.pair(names=("ben", "cat"))
        ana, sam = await hall.person("ana"), await hall.person("sam")
        for spectator in (ana, sam):
            await spectator.joins(ben.state.table)
        await play(ben, cat, FOOLS_MATE)
        bodies = {part.to and tuple(part.to): part.body for part in hall.notes(room_notes.Update)[-1].parts}
        assert bodies.keys() == {None, (ana.jid,)}
        assert (english([bodies[(ana.jid,)]]), uncircled(bodies[(ana.jid,)])) == (set(), bodies[None])
        subjects = [admit.subject for admit in hall.notes(room_notes.Admit)]
        assert (english(subjects[:1]), uncircled(subjects[0])) == (set(), subjects[1])


def test_every_kind_of_news_has_a_sentence():
    assert set(_SENTENCES) == set(get_args(NewsKind))
