"""A club's tournaments, its table for the season, and head-to-head scores."""

from sqlalchemy import delete, update

from components.runtime.db.schema import club_members, entrants
from tablehall import Text
from tests.arbiter.clubs.founding import club_night, kings, roles
from tests.arbiter.refusals import refused_as
from tests.arbiter.stage import ADMIN, FOOLS_MATE, HOUSE, play
from tests.arbiter.tournaments.freezeout.night import PAUSE, Night

ROUND_ROBIN = "round-robin chess 5+3 break 0"


async def season(person, words=""):
    players = (await person.commands(f"club season kings {words}")).data["players"]
    return [(one["jid"].partition("@")[0], one["rank"], one["points"], one["played"]) for one in players]


async def scores(person, words):
    found = (await person.commands(f"versus {words}")).data["scores"]
    return [(one["game"], one["wins"], one["draws"], one["losses"]) for one in found]


async def test_leaders_make_and_run_tournaments_that_only_members_enter(any_hall):
    (lea, max_, ned), out = await kings(any_hall, "lea max ned"), await any_hall.person("out")
    assert await refused_as(max_, f"tournament {ROUND_ROBIN} club kings") == "forbidden"
    assert await refused_as(lea, f"tournament {ROUND_ROBIN} club queens") == "not-found"
    night = await club_night(lea, ROUND_ROBIN, max_, ned)
    assert await refused_as(out, f"join {night.id}") == await refused_as(max_, f"start {night.id}") == "forbidden"
    await lea.says("club promote kings max")
    await max_.says("club demote kings lea")
    assert await refused_as(lea, f"start {night.id}") == "forbidden"
    await max_.commands(f"start {night.id}")
    assert (await night.standings())["organiser"] == max_.bare


async def test_members_hear_of_a_tournament_unless_they_want_peace(hall):
    lea, max_, ned, ola = await kings(hall, "lea max ned ola")
    await ned.says("stop")
    await ola.says(f"block {lea.bare}")
    night = await club_night(lea, f"{ROUND_ROBIN} called Friday Blitz")
    assert [len(one.notices("club-tournament")) for one in (lea, max_, ned, ola)] == [0, 1, 0, 0]
    assert "Friday Blitz" in max_.read
    assert f'"join {night.id}"' in max_.read


async def test_a_private_tournament_is_shown_to_members_alone(hall):
    (lea, max_), out = await kings(hall), await hall.person("out")
    night = await club_night(lea, f"{ROUND_ROBIN} private")
    for words in ("club kings", "club tournaments kings", "my clubs"):
        assert [night.id in await one.says(words) for one in (max_, out)] == [True, False]


async def test_someone_who_is_removed_is_withdrawn_even_if_a_crash_comes_between(hall):
    lea, *members = await kings(hall, "lea max ned ola")
    night = await club_night(lea, ROUND_ROBIN, *members)
    await lea.says("club remove kings max")
    assert set(await night.points()) == {"ned", "ola"}
    assert [notice.data["tournament"] for notice in members[0].notices("withdrawn")] == [night.id]
    await hall.database.run(lambda db: db.execute(delete(club_members).where(club_members.c.jid == members[1].bare)))
    await hall.crash()
    await hall.wait(0)
    assert set(await night.points()) == {"ola"}


async def test_a_leader_cannot_oust_a_rival_from_a_freezeout_by_removing_them_from_the_club(hall):
    players = lea, *_ = await kings(hall, "lea max ned")
    id = (await club_night(lea, "freezeout 100 poker 3max", *players)).id
    await Night(hall, lea, id, players).begin()
    await lea.commands("club remove kings max")
    assert [one["status"] for one in (await lea.commands(f"standings {id}")).data["players"]] == ["in"] * 3


async def test_an_administrator_appoints_a_leader_who_takes_over_from_one_who_is_banned(any_hall):
    (lea, max_), admin = await kings(any_hall), await any_hall.person(ADMIN)
    night = await club_night(lea, ROUND_ROBIN)
    await admin.commands(f"ban {lea.bare}")
    assert await refused_as(max_, "appoint leader kings max") == "unknown"
    assert await refused_as(admin, "appoint leader kings out") == "not-found"
    await admin.commands("appoint leader kings max")
    assert max_.notices("club-news")[-1].data["role"] == "leader"
    assert (await max_.commands(f"standings {night.id}")).data["organiser"] == max_.bare
    assert f"appoint leader kings {max_.bare}" in await admin.says("admin log")
    await max_.commands("club demote kings lea")
    assert await roles(max_) == {"max": "leader", "lea": "member"}


async def test_no_tournament_is_left_open_in_a_club_that_is_closed_as_it_is_made(hall, monkeypatch):
    (lea, _), parts = await kings(hall), hall.hall
    unused_id = parts.registry.unused_id

    async def closing_meanwhile(**options):
        parts.membership.close(parts.club_register.require("kings"), Text("It is closed."), None)
        return await unused_id(**options)

    monkeypatch.setattr(parts.registry, "unused_id", closing_meanwhile)
    assert await refused_as(lea, f"tournament {ROUND_ROBIN} club kings") == "not-found"
    assert (await lea.commands("tournaments")).data["tournaments"] == []


async def test_closing_cancels_its_tournaments_and_keeps_their_name_from_a_new_club(hall):
    lea, max_ = await kings(hall)
    night = await club_night(lea, ROUND_ROBIN, max_)
    await lea.says("club close kings confirm")
    [listed] = (await max_.commands("club tournaments kings")).data["tournaments"]
    assert (listed["id"], listed["cancelled"]) == (night.id, True)
    assert await refused_as(max_, "club new kings") == "illegal"


async def test_an_erased_leaders_tournament_passes_to_the_heir(hall):
    lea, max_ = await kings(hall)
    night = await club_night(lea, f"{ROUND_ROBIN} called Friday Blitz")
    await lea.says(f"erase me {lea.bare}")
    await hall.crash()
    found = (await max_.commands(f"standings {night.id}")).data
    assert (found["organiser"], found["name"], found["status"]) == (max_.bare, "Friday Blitz", "waiting")


async def test_a_season_gives_a_point_for_playing_and_one_for_each_player_below_and_stays_readable(database_hall):
    lea, max_, ned = await kings(database_hall, "lea max ned")
    for words, players in (
        (ROUND_ROBIN, (lea, max_, ned)),
        (ROUND_ROBIN, (ned, max_)),
        (f"{ROUND_ROBIN} private", (max_, lea)),
    ):
        await (await (await club_night(lea, words, *players)).start()).play_out()
    first = [("lea", 1, 3, 1), ("ned", 1, 3, 2), ("max", 3, 3, 2)]
    assert await season(max_) == first
    assert await season(max_, "poker") == []

    assert (await lea.commands("new season kings")).kind == "confirm"
    await lea.says("new season kings confirm")
    await (await (await club_night(lea, ROUND_ROBIN, max_, ned)).start()).play_out()
    assert await season(max_) == [("max", 1, 2, 1), ("ned", 2, 1, 1)]
    assert await season(max_, "chess 1") == first
    assert await refused_as(max_, "club season kings 3") == "not-found"


async def test_a_corrected_result_corrects_its_season_even_after_that_has_ended(hall):
    lea, max_ = await kings(hall)
    night = await (await club_night(lea, ROUND_ROBIN, lea, max_)).start()
    [(white, _)] = night.boards
    await night.play_out()
    await lea.says("new season kings confirm")
    await lea.commands(f"correct result {night.id} round 1 board 1 {'1-0' if white is max_ else '0-1'}")
    assert await season(lea, "1") == [("max", 1, 2, 1), ("lea", 2, 1, 1)]


async def test_a_freezeout_counts_for_the_season_in_poker_and_head_to_head(hall):
    players = lea, _ = await kings(hall)
    id = (await club_night(lea, "freezeout 100 poker 3max", *players)).id
    night = await Night(hall, lea, id, players).begin()
    while night.tables:
        await night.play_hand(night.tables[0], all_in=players)
        await night.pass_time(PAUSE)
    table = (await lea.commands("club season kings poker")).data["players"]
    assert [(one["points"], one["prizes"]) for one in table] == [(2, 200), (1, 0)]
    winner, loser = (night.person(one["jid"]) for one in table)
    assert await scores(winner, loser.bare) == [("poker", 1, 0, 0)]


async def test_closing_gives_back_the_fees(hall):
    lea, max_ = await kings(hall)
    before = (await max_.commands("chips")).data["wallet"]
    await club_night(lea, "freezeout 100 poker 3max", max_)
    assert (await max_.commands("chips")).data["wallet"] == before - 100
    await lea.says("club close kings confirm")
    assert (await max_.commands("chips")).data["wallet"] == before


async def test_head_to_head_counts_private_games_only_for_the_two_who_played_them(database_hall):
    hall = database_hall
    for terms in ("chess 5+3 white", "chess 5+3 white private"):
        ana, ben = await hall.pair(terms)
        await play(ana, ben, FOOLS_MATE)
    await hall.pair()
    await ana.says("abort")
    assert await scores(ana, "ben") == [("chess", 0, 0, 2)]
    assert await scores(await hall.person("cat"), "ben ana") == [("chess", 1, 0, 0)]
    assert await refused_as(ana, f"versus {ana.bare}") == "illegal"


async def test_join_with_a_clubs_name_offers_to_join_the_club(hall):
    (lea, _), out = await kings(hall), await hall.person("out")
    assert '"club join kings"' in await out.says("join kings")
    await out.says("yes")
    assert (await roles(lea))["out"] == "member"


async def test_members_hear_once_that_a_night_is_off_before_they_hear_of_the_next(hall):
    lea, max_, ned = await kings(hall, "lea max ned")
    night = await club_night(lea, f"{ROUND_ROBIN} every friday at 19:30", ned)
    await lea.commands(f"cancel tournament {night.id} confirm")
    assert [len(one.notices("tournament-ended")) for one in (max_, ned)] == [1, 1]
    assert "is called off" in max_.bodies[-2]
    assert "has a new tournament" in max_.read


async def test_a_series_passes_from_a_banned_organiser_to_another_leader(hall):
    (lea, max_), admin = await kings(hall), await hall.person(ADMIN)
    await lea.commands("club promote kings max")
    night = await club_night(lea, f"{ROUND_ROBIN} every friday at 19:30")
    await admin.commands(f"ban {lea.bare}")
    await max_.commands(f"cancel tournament {night.id} confirm")
    [following] = (await max_.commands("tournaments")).data["tournaments"]
    assert (following["id"] != night.id, following["organiser"]) == (True, max_.bare)


async def test_the_best_member_behind_a_house_bot_has_won_for_the_season(database_hall):
    players = lea, *_ = await kings(database_hall, "lea max ned")
    await (await (await club_night(lea, ROUND_ROBIN, *players)).start()).play_out()
    as_a_bot = update(entrants).where(entrants.c.rank == 1).values(jid=HOUSE[0])
    await database_hall.database.run(lambda db: db.execute(as_a_bot))
    table = (await lea.commands("club season kings")).data["players"]
    assert [(one["points"], one["wins"]) for one in table] == [(2, 1), (1, 0)]
