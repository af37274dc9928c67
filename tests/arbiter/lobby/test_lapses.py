"""An offer of a live game lapses when its maker starts another or leaves, with one arbiter and with shards."""

import asyncio
from itertools import combinations_with_replacement

import pytest

from arbiter.live.changes import FINISHED_SECONDS
from arbiter.lobby.departures import RELOAD_SECONDS
from arbiter.lobby.matchmaking import RETRY_SECONDS
from arbiter.lobby.offer_register import REMATCH_SECONDS, Taking
from arbiter.outbound.rpc import PATIENCE_SECONDS
from components.runtime.xmpp import login_notes
from tests.arbiter.card_room import audit, house, wallet
from tests.arbiter.cluster.troupe import SHARDS, troupe
from tests.arbiter.lobby.test_departures import passes
from tests.arbiter.stage import ADMIN, ARBITER, DESK, LOGIN, play, staged

OFFERS = ("challenge", "seek", "table", "cash table", "rematch")


@pytest.fixture
async def cluster(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        yield stage


async def finish_a_game(maker, taker, game="chess 3+0"):
    await maker.says(f"challenge {taker.bare} {game}")
    await taker.says(f"accept {maker.bare}")
    await taker.says("resign")


async def offer(kind, maker, taker, clock="3+0"):
    """Makes an offer, and returns the words that take it and where to send them. A rematch needs a finished game."""
    match kind:
        case "challenge":
            return f"accept {(await maker.commands(f'challenge {taker.bare} chess {clock}')).data['id']}", DESK
        case "seek":
            return f"accept {(await maker.commands(f'seek chess {clock}')).data['id']}", DESK
        case "rematch":
            await maker.says("rematch", taker.state.jid)
            return "rematch", taker.state.jid
    await maker.says(f"open chess {clock}" if kind == "table" else "open poker")
    return "sit", maker.state.jid


async def offered(hall, kind, clock="3+0"):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    if kind == "rematch":
        await finish_a_game(ana, ben, f"chess {clock}")
    return ana, ben, await offer(kind, ana, ben, clock)


async def starts_a_game(person, game="chess 5+3"):
    await (await person.stage.person("zed")).says(f"challenge {person.bare} {game}")
    await person.says("accept zed@example.net")


async def games(person):
    return sum(table["status"] == "playing" for table in (await person.commands("games")).data["tables"])


@pytest.mark.parametrize(("first", "second"), list(combinations_with_replacement(OFFERS, 2)))
async def test_two_offers_that_are_taken_in_the_same_instant_make_one_game(any_hall, first, second):
    ana, ben, cem = [await any_hall.person(name) for name in ("ana", "ben", "cem")]
    for kind, taker in (first, ben), (second, cem):
        if kind == "rematch":
            await finish_a_game(ana, taker)
    takings = await offer(first, ana, ben), await offer(second, ana, cem, "4+0")
    answers = await asyncio.gather(ben.says(*takings[0]), cem.says(*takings[1]))
    assert (await games(ana), all(answers)) == (1, True)


async def test_rematches_on_two_shards_that_are_taken_in_the_same_instant_make_one_game(cluster):
    ana, ben = await cluster.pair_at(SHARDS[0])
    await ben.says("resign")
    _, cem = await cluster.pair_at(SHARDS[1], names=("ana", "cem"))
    await cem.says("resign")
    takings = [await offer("rematch", ana, taker) for taker in (ben, cem)]
    await asyncio.gather(ben.says(*takings[0]), cem.says(*takings[1]))
    assert await games(ana) == 1


@pytest.mark.parametrize("kind", OFFERS)
async def test_an_offer_lapses_when_its_maker_starts_a_game(any_hall, kind):
    ana, ben, taking = await offered(any_hall, kind)
    chips = await ana.commands("chips")
    await starts_a_game(ana)
    assert any("lapsed" in body or "started another game" in body for body in ana.bodies)
    assert await wallet(ana) == chips.data["wallet"] + chips.data["tables"]
    await ben.says(*taking)
    assert (await games(ana), await audit(any_hall)) == (1, [])


@pytest.mark.parametrize("kind", OFFERS)
@pytest.mark.parametrize("starts", [True, False])
async def test_an_offer_outlasts_a_restart_and_still_lapses(hall, kind, starts):
    ana, ben, taking = await offered(hall, kind)
    await hall.crash()
    if starts:
        await starts_a_game(ana)
    await ben.says(*taking)
    assert (await games(ana), await games(ben)) == (1, not starts)


async def test_a_stored_offer_of_a_rematch_is_found_again_in_either_database(database_url):
    async with staged(database_url) as hall:
        _, ben, taking = await offered(hall, "rematch")
        await hall.crash()
        await ben.says(*taking)
        assert ben.state.status == "playing"


@pytest.mark.parametrize("kind", ["challenge", "seek", "table", "rematch"])
async def test_an_offer_cannot_be_taken_once_its_maker_has_left(any_hall, kind):
    ana, ben, taking = await offered(any_hall, kind)
    await ana.log("logout")
    assert await ben.says(*taking)
    assert not await games(ben)


@pytest.mark.parametrize("kind", ["challenge", "rematch"])
async def test_an_offer_lapses_if_its_maker_left_while_the_arbiter_was_down(hall, kind):
    _, ben, _ = await offered(hall, kind)
    await hall.crash()
    await hall.note(login_notes.Online(jids=[ben.jid], first=True), LOGIN)
    await hall.note(login_notes.SnapshotEnd(), LOGIN)
    assert "lapsed" in ben.read


@pytest.mark.parametrize("kind", ["challenge", "seek", "table", "rematch"])
async def test_an_offer_of_correspondence_waits_while_its_maker_plays_or_is_away(hall, kind):
    ana, ben, taking = await offered(hall, kind, "3 days")
    await starts_a_game(ana)
    await ana.log("logout")
    await hall.wait(REMATCH_SECONDS)
    await ben.says(*taking)
    assert await games(ben) == 1


@pytest.mark.parametrize("kind", OFFERS)
async def test_starting_a_game_of_correspondence_ends_no_offer(hall, kind):
    ana, ben, taking = await offered(hall, kind)
    await starts_a_game(ana, "chess 3 days")
    await ben.says(*taking)
    assert await games(ana) == 2


@pytest.mark.parametrize("kind", OFFERS)
async def test_an_offer_that_is_made_during_a_game_can_be_taken(any_hall, kind):
    ana, ben = await any_hall.person("ana"), await any_hall.person("ben")
    await finish_a_game(ana, ben)
    await starts_a_game(ana)
    await ben.says(*await offer(kind, ana, ben))
    assert await games(ana) == 2


async def test_challenges_to_someone_stay_open_and_they_may_accept_several(hall):
    ana, ben, (words, _) = await offered(hall, "challenge")
    await starts_a_game(ben)
    await ben.says(words)
    assert (await games(ana), await games(ben)) == (1, 2)


@pytest.mark.parametrize("kind", OFFERS)
async def test_a_declared_bot_keeps_all_its_offers_but_its_seeks(any_hall, kind):
    bot, ben, taking = await offered(any_hall, kind)
    await bot.says("declare bot")
    await starts_a_game(bot)
    await ben.says(*taking)
    assert (await games(bot), bot.notices("expired")) == (1 if kind == "seek" else 2, [])


@pytest.mark.parametrize("kind", ["challenge", "seek", "table"])
async def test_whoever_takes_an_offer_sees_that_its_maker_has_since_been_declared_a_bot(hall, kind):
    bot, ben, taking = await offered(hall, kind)
    await bot.says("declare bot")
    await ben.says(*taking)
    assert ben.state.view["bots"] == [bot.state.seat]


@pytest.mark.parametrize("way", ["starts", "leaves"])
async def test_both_sides_are_told_of_a_challenge_that_lapses(hall, way):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says(f"challenge {ben.bare} chess")
    await (starts_a_game(ana) if way == "starts" else ana.log("logout"))
    told = [notice.data["id"] for notice in (*ana.notices("expired"), *ben.notices("cancelled"))]
    assert told == [ben.notices("challenge")[0].data["id"]] * 2


async def test_the_offer_that_is_taken_is_not_said_to_have_lapsed(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "resign rematch accept resign")
    for person in ana, ben:
        await person.says("seek chess")
    assert ana.state.status == "playing"
    assert not [body for body in (*ana.bodies, *ben.bodies) if "lapsed" in body]


async def test_the_new_board_comes_last_and_the_old_one_is_not_drawn_again(hall):
    ana, ben, _ = await offered(hall, "rematch")
    await starts_a_game(ana)
    assert "offer" not in ben.state.view
    assert ben.read.splitlines()[1:] == ["ana has started another game.", "ana's offer of a rematch has lapsed."]
    assert ana.state.status == "playing"


async def test_an_offer_of_a_rematch_lapses_though_its_table_has_left_memory(any_hall):
    ana, ben, _ = await offered(any_hall, "rematch")
    await any_hall.wait(FINISHED_SECONDS + 1)
    await starts_a_game(ana)
    assert "offer" not in ben.state.view


async def test_an_offer_of_a_live_rematch_lasts_ten_minutes_and_can_then_be_made_again(any_hall):
    ana, ben, _ = await offered(any_hall, "rematch")
    await any_hall.wait(REMATCH_SECONDS - 1)
    assert "offer" in ben.state.view
    await any_hall.wait(2)
    assert "offer" not in ben.state.view
    await play(ana, ben, "rematch accept")
    assert await games(ana) == 1


async def test_a_banned_players_rematch_cannot_be_taken(hall):
    ana, ben, taking = await offered(hall, "rematch")
    await (await hall.person(ADMIN)).says(f"ban {ana.bare}")
    await ben.says(*taking)
    assert not await games(ben)


@pytest.mark.parametrize("start", ["play chess", "play poker", "seek poker"])
async def test_any_live_game_ends_a_challenge(hall, start):
    await house(hall)
    for name in "cem", "dan":
        await (await hall.person(name)).says("seek poker")
    ana, ben, _ = await offered(hall, "challenge")
    await ana.says(start)
    assert len(ben.notices("cancelled")) == 1


async def test_a_newcomer_at_a_cash_table_ends_no_seek_of_those_who_play_there(hall):
    ana, ben, cem = [await hall.person(name) for name in ("ana", "ben", "cem")]
    for person, words in (ana, "seek poker"), (ben, "seek poker"), (ana, "seek chess"), (cem, "seek poker"):
        await person.says(words)
    assert (cem.state.table, len(hall.hall.challenges.sent_by(ana.bare))) == (ana.state.table, 1)


async def test_the_others_wait_on_when_someone_leaves_a_sit_and_go_for_another_game(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    for person in ana, ben:
        await person.says("seek poker sng 3max")
    await starts_a_game(ana)
    assert (ben.state.status, [*filter(None, ben.state.view["players"])]) == ("waiting", [ben.bare])


@pytest.mark.parametrize(
    ("game", "status"), [("chess", "finished"), ("poker sng", "finished"), ("chess private", "waiting")]
)
async def test_a_waiting_table_outlasts_a_reload_and_only_a_private_one_its_host(hall, game, status):
    await (ana := await hall.person("ana")).says(f"open {game}")
    await ana.log("logout")
    await hall.wait(RELOAD_SECONDS - 1)
    await ana.log("login")
    await passes(hall, RELOAD_SECONDS)
    assert ana.state.status == "waiting"
    await ana.log("logout")
    await passes(hall, RELOAD_SECONDS)
    assert (await ana.looks_at(ana.state.jid)).status == status


async def test_an_offer_stands_while_any_device_is_there_and_that_one_is_sent_the_game(hall):
    page, ben, taking = await offered(hall, "challenge")
    phone = await hall.person("ana", "other")
    await page.log("logout")
    await ben.says(*taking)
    assert "Table" in phone.read


async def test_declaring_a_bot_takes_its_open_seek_from_people_to_bots(hall):
    bot, ana, other = [await hall.person(name) for name in ("bot", "ana", "other")]
    await other.says("declare bot")
    await other.says("seek chess rated")
    await bot.says("seek chess rated")
    await bot.says("declare bot")
    await hall.crash()
    await ana.says("seek chess rated")
    await hall.wait(RETRY_SECONDS)
    assert (ana.states, set(bot.state.view["players"])) == ([], {bot.bare, other.bare})


async def test_a_hold_ends_if_its_shard_never_says_so(cluster):
    ana, ben, _ = await offered(cluster, "table")
    await ana.says("seek chess")
    await cluster.note(Taking(table=ana.state.table, players=[ana.bare]), SHARDS[0])
    await ben.says("seek chess")
    assert not await games(ana)
    await cluster.wait(PATIENCE_SECONDS)
    await cluster.wait(RETRY_SECONDS)
    assert await games(ana) == 1


async def test_a_rematch_starts_while_the_lobby_is_away_and_its_players_offers_lapse_when_it_is_back(cluster):
    ana, ben, taking = await offered(cluster, "rematch")
    cem = await cluster.person("cem")
    await offer("challenge", ana, cem)
    await cluster.freeze(ARBITER)
    await ben.says(*taking)
    assert ben.state.status == "playing"
    await cluster.launch(ARBITER)
    assert len(cem.notices("cancelled")) == 1
