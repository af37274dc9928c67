"""A whole evening in a made-up language, with and without shards. Only what is to be typed may stay English."""

import re

import pytest

from components.runtime.xmpp.forms import COMMANDS
from tablehall.wire.protocol import DISCO_ITEMS, NS, read_notice, read_state
from tablehall.wire.xml import element
from tests.arbiter.card_room import PAUSE, play_hand
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.stage import ADMIN, ARBITER, FOOLS_MATE, HOUSE, play, staged
from tests.arbiter.tournaments.evening import entered
from tests.arbiter.tournaments.freezeout.night import Night
from tests.pseudo_language import PSEUDO, english_in, uncircled

NAMES = ("ana", "ben", "cat", "dan", "olga")
_NEUTRAL = re.compile(
    "|".join(
        (
            r'"[^"\n]*"|\b(dice|nim)(?=[,:])|bullet, .*correspondence',  # What to type.
            r"\b[0-9a-f]{8}( [0-9a-f]{8}){7}\b",  # A fingerprint.
            r'\w+: (?="language )',  # Each language goes by its own name.
            r"http://\S+|[\w.-]+@[\w.]+|\b[\w.]+\.(example|net)\b|\b[a-z0-9]{6}[0-9]\b|\b[a-z0-9]{22}\b",
            rf"\b({'|'.join(NAMES)}|root|ada|kings|lobby|Tablehall|English|UTC|Europe/Berlin)\b",
            r"\b[KQRBN]?[a-h]?x?[a-h][1-8]|\b[2-9TJQKA][cdhs]\b",
        )
    )
)
# Words that are typed, and are listed without quotation marks.
_OPTIONS = "confirm renew approval link bots pieces fold check call raise"


@pytest.fixture(params=[staged, pytest.param(troupe, marks=pytest.mark.slow)], ids=["one arbiter", "shards"])
async def hall(request, tmp_path):
    async with request.param(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        stage.languages.update(dict.fromkeys([ADMIN, *(f"{name}@example.net" for name in NAMES)], PSEUDO))
        yield stage


def english(hall, texts, also=""):
    """Each line that has English in it besides the names of commands."""
    commands = {word for command in hall.hall.catalogue.admins.commands for word in command.name.split()}
    typed = commands | {*_OPTIONS.split(), *also.split()}
    lines = {line for text in texts for line in text.splitlines()}
    found = {line: {*english_in(_NEUTRAL.sub(" ", line))} - typed for line in lines}
    return {uncircled(line): words for line, words in found.items() if words}


def told(hall):
    """The words of every chat message and answer so far, to those who read the made-up language."""
    theirs = [stanza for stanza in hall.sent if stanza.get("to", "").partition("/")[0] in hall.languages]
    texts = [text.text for stanza in theirs for tag in ("body", "text") for text in stanza.iterfind(f".//{{*}}{tag}")]
    assert texts
    return [text or "" for text in texts]


async def people(hall, names="ana ben"):
    return [await hall.person(name) for name in names.split()]


async def types(person, lines):
    for words in lines.split(";"):
        await person.says(words.strip())


async def test_every_command_is_explained_and_answers(hall):
    root = await hall.person(ADMIN)
    commands = hall.hall.catalogue.admins.commands
    for command in commands:
        if command.name != "my data":  # It is a file.
            await types(root, f"{command.name}; {command.example or command.name + ' and more'}")
    own_words = "We restart at noon spam spamming hours Friday Blitz"
    assert english(hall, told(hall), own_words) == {}
    explained = [await root.says(f"help {words}") for words in ("all", *(command.name for command in commands))]
    assert english(hall, explained) == {}


async def test_games_offers_histories_and_letters(hall):
    ana, ben, cat = await people(hall, "ana ben cat")
    await types(ana, "seek chess 3+2 white; challenge cat chess; my status; seeks; cancel; seek blocks")
    await types(ana, "challenge ben chess 5+3 white rated")
    await types(ben, "my status; accept; draw; draw; who; tables; games")
    await types(ana, "help; my status; decline")
    await types(ben, "draw")
    await play(ana, ben, FOOLS_MATE)
    await types(ana, "rematch; rematch; history; rating; top; top bots; versus ben; moves")
    await types(ben, "decline; challenge cat chess 3 days white")
    await cat.says("accept")
    await cat.log("logout")
    await ben.says("e4")
    await hall.wait(2.6 * 86_400)
    await hall.crash()
    await types(ana, "history; play blocks solo; help; resign; history; seek chess")
    await ana.log("logout")
    assert english(hall, told(hall)) == {}


async def test_a_home_game(hall):
    ana, ben = players = await people(hall)
    await types(ana, "open poker 1/2 own chips; invite ben; my status; help")
    await ben.says("accept")
    await types(ana, "help; stakes 2/4")
    await hall.crash()
    await types(ana, "board; pause table")
    await play_hand(players)
    await types(ana, "summary; resume table; end night")
    await hall.wait(PAUSE)
    await play_hand(players)
    await hall.wait(PAUSE)
    await types(ben, "history; summary")
    assert ana.notices("night")[-1].data["over"]
    assert english(hall, told(hall)) == {}


@pytest.mark.parametrize("format", ["swiss 2", "round-robin", "knockout", "arena 10"])
async def test_a_tournament_of_games(hall, format):
    evening = await entered(hall, f"{format} chess 5+3 rated at 19:30")
    ana, id = evening.players[0], evening.id
    await types(ana, f"tournaments; tournament {id}; help; my status")
    await evening.start()
    for _ in range(3):
        await hall.wait(5)
        for white, black in evening.boards:
            await play(white, black, FOOLS_MATE)
        await types(ana, f"standings {id}; pairings {id}")
        await hall.wait(30)
    await types(evening.organiser, f"correct result {id} round 1 board 1 draw; end tournament {id} confirm")
    await hall.wait(600)
    await types(ana, f"standings {id}; tournament {id}; history")
    assert ana.notices("tournament-ended")
    assert english(hall, told(hall)) == {}


async def test_a_freezeout(hall):
    evening = await entered(hall, "freezeout 100 poker no late entry", "ana ben")
    await Night(hall, evening.organiser, evening.id, evening.players).begin()
    ana, ben = evening.players
    await types(ana, f"board; standings {evening.id}")
    details = read_state(await ana.asks(element("state", xmlns=NS, details="true"), ana.state.jid, "get")).view
    assert uncircled(details["freezeout"]["next_stakes_local"]) == details["freezeout"]["next_stakes"]
    await types(ben, f"withdraw {evening.id}; yes")
    for _ in range(3):
        await play_hand(evening.players)
        await hall.wait(PAUSE)
    await types(ana, f"standings {evening.id}; history; versus ben")
    assert ana.notices("history")[-1].data["games"]
    assert english(hall, told(hall)) == {}


async def test_a_club(hall):
    ana, ben = await people(hall)
    await types(ana, "club new kings; club admission kings approval")
    await ben.says("club join kings")
    await types(ana, "club requests kings; club approve kings ben; club demote kings cat; club promote kings ben")
    id = (await ana.commands("tournament round-robin chess club kings every friday at 19:30")).data["id"]
    for person in ana, ben:
        await types(person, f"join {id}; my clubs; club kings")
    await ana.says(f"start {id}")
    await ben.says("resign")
    await types(ana, "clubs; club tournaments kings; club season kings; new season kings confirm; club season kings 1")
    await types(ana, "club remove kings ben; club close kings confirm")
    assert english(hall, told(hall)) == {}


async def test_moderation(hall):
    ana, ben = await hall.pair()
    root = await hall.person(ADMIN)
    await ben.says("say ♞")
    await ana.says(f"report {ben.bare} ♞")
    id = (await root.commands("reports")).data["reports"][0]["id"]
    await types(root, f"read report {id}; mute {ben.bare} 2h; ban {ana.bare} 7d ♞; sanctions; members; drain")
    await types(ben, "say ♞; my status")
    await types(root, f"unmute {ben.bare}; unban {ana.bare}; unban {ana.bare}; close report {id}; reports closed")
    assert english(hall, told(hall)) == {}


async def test_what_a_house_bot_says_is_translated_and_what_a_person_says_is_not(hall):
    ada, ana = await hall.person(HOUSE[0]), await hall.person("ana")
    await ana.says("play chess")
    await ada.acts("say Good luck.")
    assert (english(hall, [ana.read]), uncircled(ana.notices("talk")[-1].data["text"])) == ({}, "Good luck.")
    ben, cat = await hall.pair(names=("ben", "cat"))
    await cat.says("say Good luck.")
    assert ben.read.endswith("Good luck.")


async def test_menus_forms_and_the_names_of_rooms(hall):
    ana, _ = await hall.pair()
    await hall.hall.discovery.refresh()
    menu = await ana.asks(element("query", xmlns=DISCO_ITEMS, node=COMMANDS), type="get")
    form = await ana.asks(element("command", xmlns=COMMANDS, node="challenge"))
    rooms = await ana.asks(element("query", xmlns=DISCO_ITEMS), ARBITER, "get")
    names = [item.get("name").lower() for item in menu.iterfind(".//{*}item")]
    names += [item.get("name") for item in rooms.iterfind(".//{*}item")]
    fields = {field.get("var"): field.get("label") for field in form.iterfind(".//{*}field")}
    assert ([*fields], len(names) > 50) == (["ADDRESS", "GAME"], True)
    assert english(hall, [*names, *fields.values(), form.findtext(".//{*}instructions")]) == {}


async def test_values_that_people_read_have_twins_and_programs_read_what_they_did(hall):
    ana, eve = await hall.pair("chess 5+3 white rated", names=("ana", "eve"))
    await ana.asks(element("act", "f3", xmlns=NS, details="true"), ana.state.jid)
    assert uncircled(ana.state.view["title_local"]) == ana.state.view["title"] == "chess 5+3 rated"
    [seat] = read_notice(await ana.asks(element("act", "games", xmlns=NS))).data["tables"]
    assert (seat["title"], english(hall, [seat["title_local"]])) == ("chess 5+3 rated", {})
    await play(eve, ana, "e5 g4 Qh4")
    asked = element("state", xmlns=NS, details="true")
    own, others = [read_state(await one.asks(asked, f"{ana.state.table}@{ARBITER}", "get")).view for one in (ana, eve)]
    assert own["outcome"]["reason"] == others["outcome"]["reason"] == "checkmate"
    assert english(hall, [own["title_local"], own["outcome"]["reason_local"], own["text"]]) == {}
    assert "_local" not in repr(others) + repr((await ana.looks_at(ana.state.jid)).view)


async def test_a_shown_hands_name_has_a_twin_in_a_detailed_state_alone(hall):
    ana, _ = players = await hall.pair("poker")
    await play_hand(players, ana="all-in", ben="all-in")
    asked = element("state", xmlns=NS, details="true")
    shown = read_state(await ana.asks(asked, f"{ana.state.table}@{ARBITER}", "get")).view["shown"]
    assert [uncircled(hand["name_local"]) == hand["name"] != hand["name_local"] for hand in shown] == [True, True]
    assert "_local" not in repr((await ana.looks_at(ana.state.jid)).view)
