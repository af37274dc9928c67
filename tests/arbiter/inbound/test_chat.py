"""The hall as someone meets it in an ordinary chat client, having read nothing."""

from datetime import UTC, datetime, timedelta

import pytest

from components.runtime.xmpp import room_notes
from tests.arbiter.stage import DESK, HOUSE, play


def correction(id):
    return f"<replace xmlns='urn:xmpp:message-correct:0' id='{id}'/>"


def stamp(seconds_ago):
    return f"<delay xmlns='urn:xmpp:delay' stamp='{(datetime.now(UTC) - timedelta(seconds=seconds_ago)).isoformat()}'/>"


@pytest.mark.parametrize("opening", ["hi", "Hello!", "what is this?", "help", "chess"])
async def test_any_first_message_leads_to_a_game_with_the_second(hall, opening):
    await hall.person(HOUSE[0])
    ana = await hall.person("ana")
    assert "play chess" in await ana.says(opening)
    await ana.says("Play chess")
    assert ana.state.status == "playing"


@pytest.mark.parametrize(
    ("typo", "meant"),
    [("chalenge a@b.example chess", "challenge a@b.example chess"), ("Pokr", "play poker"), ("tabels", "tables")],
)
async def test_a_typo_gets_a_suggestion(hall, typo, meant):
    assert f'Did you mean "{meant}"?' in await (await hall.person("ana")).says(typo)


async def test_a_mistyped_bet_is_suggested_and_not_made(hall):
    ana, ben = await hall.pair("poker")
    assert 'Did you mean "raise 6"?' in await (ana if ana.state.my_turn else ben).says("rasie 6")
    assert ana.state.seq == 1


async def test_yes_accepts_a_challenge_in_chat_but_is_talk_in_a_room(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("challenge ben@example.net chess")
    await ben.says_in("lobby", "yes")
    assert not ben.states
    await ben.says("yes")
    assert ben.state.status == "playing"


async def test_help_is_short_and_at_a_table_says_what_can_be_typed_now(hall):
    assert len((await (await hall.person("sam")).says("help")).splitlines()) <= 6
    ana, ben = await hall.pair("chess rated white")
    assert "draw, abort, resign" in await ana.says("help")
    await play(ana, ben, "e4 e5")
    assert "It is ana's turn.\nYou can also type: draw, resign." in await ben.says("help")
    cat, dan = await hall.pair("poker", ("cat", "dan"))
    assert "raise 4 to 200" in await (cat if cat.state.my_turn else dan).says("?")


async def test_a_correction_of_an_accepted_action_is_never_a_second_one(hall):
    ana, ben = await hall.pair()
    await ana.says("e4", id="first")
    await ben.says("e5")
    for version in ("Nf6", "d4", "d4 "):
        assert "played" not in await ana.says(version, extra=correction("first"))
    await hall.crash()
    assert "Send it as a new message" in await ana.says("d4", extra=correction("first"))
    assert ana.state.seq == 3


async def test_a_correction_of_a_refused_action_is_tried_until_one_is_taken(hall):
    ana, ben = await hall.pair()
    await ana.says("e5", id="first")
    await ana.says("e6", extra=correction("first"))
    assert "ana played 1. e4" in await ana.says("e4", extra=correction("first"))
    await ben.says("e5")
    await ana.says("d4", extra=correction("first"))
    assert ana.state.seq == 3


async def test_a_repeated_command_is_dropped(hall):
    ana = await hall.person("ana")
    await ana.says("open chess", id="once")
    assert await ana.says("open chess", id="once") == ""
    assert len(hall.hall.tables.of(ana.bare)) == 1


@pytest.mark.parametrize(("age", "seq"), [(5, 4), (65, 4), (80, 3)])
async def test_an_action_stamped_over_thirty_seconds_before_its_turn_is_not_applied(hall, age, seq):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    await hall.wait(40)
    answer = await ana.says("Nf3", extra=stamp(age))
    assert (ana.state.seq, "held up" in answer) == (seq, seq == 3)


async def test_a_command_from_offline_storage_is_not_run(hall):
    ana = await hall.person("ana")
    assert "held up" in await ana.says("open chess", extra=stamp(3600))
    assert ana.states == []


async def test_a_quote_is_not_an_action(hall):
    ana, _ = await hall.pair()
    await ana.says("> resign")
    assert "ana played 1. d4" in await ana.says("> Type a move, such as e4\nd4")


async def test_a_message_in_another_kind_of_encryption_gets_one_answer_that_says_how_to_go_on(strict_hall):
    ana, omemo = (
        await strict_hall.person("ana"),
        "<encrypted xmlns='urn:xmpp:omemo:2'><payload>x</payload></encrypted>",
    )
    assert "or turn it off" in await ana.says("I sent you an OMEMO message", extra=omemo)
    assert await ana.says("I sent you an OMEMO message", extra=omemo) == ""


@pytest.mark.parametrize(("style", "seen"), [("letters", "R N B Q K B N R"), ("words", "knight"), ("pieces", "♘")])
async def test_a_style_is_remembered_and_is_only_its_choosers(hall, style, seen):
    ana, ben = await hall.pair()
    await ana.says(f"style {style}")
    await hall.crash()
    assert seen in await ana.says("board")
    await ana.says("e4")
    assert "♞" in ben.read


async def test_a_new_style_is_confirmed_once_and_before_the_table_so_that_the_status_stays_last(hall):
    ana, _ = await hall.pair()
    first, *_, last = (await ana.says("style letters")).splitlines()
    assert (first, last[:10], len(ana.notices("style"))) == ("Your style is letters from now on.", "Your turn.", 1)
    assert (await ana.commands("style pieces")).data == {"style": "pieces"}


async def test_words_give_an_open_position_only_at_the_deal_after_a_takeback_and_on_request(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("style words")
    await ana.says(f"challenge {ben.bare} chess 5+3 white")
    await ben.says("accept")
    assert "rook" in ana.read.lower()
    await play(ana, ben, "e4 f5 Qh5")
    assert [len(body.splitlines()) for body in ana.bodies[-3:]] == [2, 2, 2]
    assert "queen to h5, check" in ana.read
    assert "rook" in (await ana.says("board")).lower()
    await ana.says("takeback")
    await ben.says("accept")
    assert "rook" in ana.read.lower()
    assert "rook" not in (await ana.says("d4")).lower()


async def test_words_repeat_a_table_at_which_something_is_hidden(hall):
    players = await hall.pair("poker")
    mover, other = sorted(players, key=lambda player: not player.state.my_turn)
    await other.says("style words")
    await mover.says("call")
    assert "You hold" in other.read


async def test_a_return_is_told_before_the_deal_that_it_allows(hall):
    ana, ben = await hall.pair("poker")
    await ana.says("sit out")
    await (ana if ana.state.my_turn else ben).says("fold")
    await hall.wait(30)
    assert ben.state.status == "waiting"
    await ana.says("back")
    assert ben.state.status == "playing"
    assert ben.read.startswith("ana is back.\n")


@pytest.mark.parametrize("words", ["hi", "help"])
async def test_a_game_that_is_played_alone_is_offered_last(hall, words):
    answer = await (await hall.person("ana")).says(words)
    assert answer.index("play chess") < answer.index("play poker") < answer.index("play blocks")


async def test_a_picture_is_a_message_of_its_own_whose_body_is_its_address(hall):
    ana, _ = await hall.pair()
    await ana.says("style picture")
    await ana.says("e4")
    picture, update = [stanza for stanza in ana.stanzas if stanza.tag == "message"][-2:]
    assert picture.findtext("body") == picture.findtext("{jabber:x:oob}x/{*}url")
    assert picture.findtext("body").endswith(".png")
    assert update.findtext("body") == "ana played 1. e4\nWaiting for ben. ana 5:00 · ben 5:00"


async def test_players_are_invited_to_the_room_by_a_message_with_no_body_and_told_its_address(hall):
    ana, _ = await hall.pair()
    [invitation] = [stanza for stanza in ana.stanzas if stanza.find("{jabber:x:conference}x") is not None]
    assert (invitation[0].get("jid"), invitation.find("body")) == (ana.state.room, None)
    assert invitation.get("type", "normal") == "normal"
    assert f"xmpp:{ana.state.room}?join" in ana.read


async def test_every_message_to_a_person_has_an_id_and_comes_from_where_they_wrote(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e4 e5 nonsense")
    messages = [stanza for stanza in ben.stanzas if stanza.tag == "message"]
    assert len({stanza.get("id") for stanza in messages}) == len(messages)
    assert {stanza.get("from") for stanza in messages} == {DESK}
    assert {stanza.get("type") for stanza in messages if stanza.findtext("body")} == {"chat"}


async def test_a_full_table_tells_a_phone_of_other_peoples_actions_together(hall):
    ana, *bots = [await hall.person(name) for name in ("ana", "b", "c", "d", "e", "f")]
    await ana.says("open poker sng 6max")
    for bot in bots:
        await bot.commands(f"sit {ana.state.table}")
    watcher, before, actions = bots[0], len(ana.bodies), 0
    await (sam := await hall.person("sam")).joins(ana.state.table)
    while not watcher.state.view["outcome"]:
        mover = next(one for one in (ana, *bots) if one.state.my_turn and one.state.seq == watcher.state.seq)
        words = "check" if "check" in mover.state.view["legal"] else "call"
        await (mover.says(words) if mover is ana else mover.acts(words))
        actions += 1
    told = "\n".join(ana.bodies[before:])
    assert (actions, told.count(" checks") + told.count(" calls")) == (24, 24)
    assert len(ana.bodies) - before <= 9
    parts = [part for update in hall.notes(room_notes.Update) for part in update.parts]
    assert (len(parts), sam.bodies) == (25, [])
    assert sum(bool(part.body) for part in parts) <= 6


async def test_a_flood_is_told_once_when_to_retry_and_does_not_queue_ahead_of_other_peoples_moves(strict_hall):
    ana, ben = await strict_hall.pair()
    eve = await strict_hall.person("eve")
    for number in range(1000):
        strict_hall.receive(
            f"<message from='{eve.jid}' to='{DESK}' type='chat' id='{number}'><body>history</body></message>"
        )
    await ana.says("e4")
    move = strict_hall.sent.index([stanza for stanza in ben.stanzas if stanza.findtext("body")][-1])
    assert ben.state.seq == 2
    assert sum(stanza.get("to") == eve.jid for stanza in strict_hall.sent[:move]) <= 2
    assert [body for body in eve.bodies if "Too many" in body] == ["Too many commands. Try again in 1 s."]


async def test_the_accounts_of_one_remote_server_share_a_limit(strict_hall):
    answers = []
    for number in range(51):
        spammer = await strict_hall.person(f"s{number}@spam.example")
        await spammer.says("open chess")  # A room each, since one room takes far less from a server.
        for _ in range(20):
            await spammer.says_in(spammer.state.table, "buy now")
        answers.append(strict_hall.notes(room_notes.Tell)[-1:])
    assert answers[49] == []
    assert answers[50][0].notice.text == "Too many messages from your server. Try again in 1 s."
    await (await strict_hall.person("ana")).says_in("lobby", "hello all")
    assert strict_hall.notes(room_notes.Talk)[-1].text == "hello all"
