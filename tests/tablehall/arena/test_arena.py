"""`tablehall arena`, as an author runs it. `test_competition.py` has what depends on the entrants' processes."""

import json
from dataclasses import replace

import chess.pgn
import pytest
import typer
from typer.testing import CliRunner

from tablehall import UsageError, game_names, load_game
from tablehall._arena import sit_and_go
from tablehall._arena.command import arena
from tablehall._arena.launch import launch_for
from tablehall._arena.plan import make_plan
from tablehall._arena.workers import play
from tests.arbiter.stage import staged
from tests.tablehall.arena.entrants import Witness

app = typer.Typer()
app.command()(arena)


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """The agents of `entrants` play as Tablehall's own do, which is quicker and lets a test see what they saw."""
    monkeypatch.setattr("tablehall._arena.plan.launch_for", lambda *who: None if ":" in who[1] else launch_for(*who))


def run(game, agents, *options, status=0):
    names = [f"tests.tablehall.arena.entrants:{name}" if name[0].isupper() else name for name in agents.split()]
    ran = CliRunner().invoke(app, [game, *names, *map(str, options)], catch_exceptions=False)
    assert ran.exit_code == status
    return ran.stdout.replace("tests.tablehall.arena.entrants:", "")


def result(*request, status=0):
    return json.loads(run(*request, "--json", status=status))


def witnessed(*request):
    Witness.tables.clear()
    run(*request)
    return [views for views in Witness.tables if views]


@pytest.mark.parametrize("game", game_names())
def test_every_installed_game_can_be_played_and_a_seed_fixes_the_result(game):
    assert result(game, "random random", "--games", 2) == result(game, "random random", "--games", 2)


def test_another_seed_deals_other_cards():
    first, second = (result("poker limit", "Raiser random", "--games", 20, "--seed", seed) for seed in (1, 2))
    assert first["results"] != second["results"]


def test_workers_change_neither_the_result_nor_the_records(tmp_path):
    request = "poker limit", "Moody random Caller", "--games", 30, "--sitting", 4
    alone = result(*request, "--save", tmp_path / "1.phhs")
    assert alone == result(*request, "--save", tmp_path / "2.phhs", "--workers", 2)
    assert (tmp_path / "1.phhs").read_text() == (tmp_path / "2.phhs").read_text()


def test_duplicate_deals_cancel_the_luck_of_the_cards():
    row, _ = result("poker limit", "Caller Caller", "--games", 40)["results"]
    assert (row["mean"], row["interval"]) == (0, [0, 0])


@pytest.mark.parametrize("blinds", ["1/2", "50/100"])
def test_always_folding_loses_750_thousandths_of_a_big_blind_a_hand(blinds):
    assert "Folder v Raiser: -750 ± 0 mbb" in run(f"poker limit {blinds}", "Folder Raiser", "--games", 20)


def test_no_agent_sees_both_sides_of_a_deal_and_each_remembers_one_sitting():
    tables = witnessed("poker limit", "Witness Caller", "--games", 12, "--sitting", 3)
    assert [sorted({view["hand"] for view in views}) for views in tables] == [[1, 2, 3]] * 4
    assert [{view["seat"] for view in views} for views in tables] == [{0}, {1}, {0}, {1}]
    boards = [[view["board"] for view in views if view["outcome"]] for views in tables]
    assert boards[0] == boards[1] != boards[2] == boards[3]


async def test_an_agent_gets_the_keys_that_it_would_online(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        ana, _ = await hall.pair("poker limit")
        online = ana.state.view
    views, _ = witnessed("poker limit", "Witness Caller", "--games", 2)
    assert views[0].keys() == online.keys() | {"bots"}
    assert views[0]["seats"][0].keys() == online["seats"][0].keys()
    assert views[-1]["outcome"]["reason"] == "showdown"


def test_a_larger_table_gives_every_agent_every_seat():
    plan = make_plan("poker limit 3max", ["random"] * 3, games=4)
    assert [sitting.seating for sitting in plan.sittings()] == [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
    assert [len(sitting_result.games) for sitting_result in play(replace(plan, deals=5))] == [5, 5, 5]
    rows = result("poker limit 3max", "Folder Raiser Caller", "--games", 9)["results"]
    assert sum(row["mean"] for row in rows) == pytest.approx(0)


def test_a_round_robin_has_a_cross_table():
    table = run("poker limit", "Folder Raiser Caller", "--games", 4).splitlines()
    folder = next([cell.strip() for cell in line.split("|")] for line in table if "Folder |" in line and "±" in line)
    assert folder[1:5] == ["Folder", "", "-750 ± 0", "-750 ± 0"]


def test_chess_reports_score_and_elo_and_shows_a_lost_game(tmp_path):
    (script := tmp_path / "mates.txt").write_text("from 6k1/5ppp/8/8/8/8/8/R3K3 w\n")
    text = run("chess", "house house", "--script", script, "--save", tmp_path / "games.pgn")
    assert "house#1 v house#2: +1 =0 -1, score 50.0%, Elo +0 (-393 to +393)" in text
    assert "Lost by checkmate." in text
    with (tmp_path / "games.pgn").open() as file:
        games = [chess.pgn.read_game(file) for _ in range(2)]
    assert [(game.headers["White"], game.next().san()) for game in games] == [("house#1", "Ra8#"), ("house#2", "Ra8#")]


def test_a_script_fixes_the_cards(tmp_path):
    (script := tmp_path / "deals.txt").write_text("AsAh kd kc 2c 7d 9h Js 3c\r\n\r\n", "utf-8-sig")
    tables = witnessed("poker limit", "Witness Caller", "--script", script)
    assert sorted(views[-1]["hole"] for views in tables) == [["As", "Ah"], ["Kd", "Kc"]]
    assert tables[0][-1]["board"] == ["2c", "7d", "9h", "Js", "3c"]


def test_a_game_for_one_reports_each_agents_own_figure(tmp_path):
    (script := tmp_path / "squares.txt").write_text("3" * 10)
    assert "house: 4.0 lines, from 4 to 4" in run("blocks", "house", "--script", script)


def test_saved_games_replay_to_their_outcomes(tmp_path):
    run("blocks race 6x6", "random house", "--games", 2, "--save", tmp_path / "games.jsonl")
    first, _ = map(json.loads, (tmp_path / "games.jsonl").read_text().splitlines())
    position = load_game("blocks").start(first["setup"])
    for seat, action in first["steps"]:
        position.apply(seat, action)
    assert list(position.outcome.scores) == first["outcome"]["scores"] == [0, 1]


def test_saved_hands_pass_the_referee(tmp_path):
    run("poker omaha", "random random", "--games", 6, "--save", tmp_path / "hands.phhs")
    with (tmp_path / "hands.phhs").open() as file:
        assert [verdict.data.get("finished") for verdict in load_game("poker").referee(file)] == [True] * 6


@pytest.mark.parametrize(
    ("agent", "why"),
    [
        ("Crasher", "raised KeyError: 'no such key' (entrants.py, line"),
        ("Quitter", "raised SystemExit"),
        ("Cheat", "played 'e2e5', which was refused: "),
        ("Mute", "answered None, but an action is a string."),
    ],
)
def test_an_agent_that_fails_or_acts_illegally_forfeits_the_game(agent, why):
    text = run("chess", f"{agent} random", "--games", 2, status=1)
    assert "+0 =0 -2" in text
    assert f"{agent} forfeits the game on deal 1: it {why}" in text


def test_a_forfeit_for_chips_voids_only_its_own_match():
    played = result("poker limit", "Folder Raiser Crasher", "--games", 4, status=1)
    assert [row["mean"] for row in played["results"]] == [-750, 750, None, None, None, None]
    assert {forfeit["agent"] for forfeit in played["forfeits"]} == {"Crasher"}


def test_the_ranking_is_against_one_field_and_a_forfeit_for_chips_ranks_last():
    played = result("poker limit", "Crasher Folder Raiser Raiser", "--games", 4, status=1)
    ranking = [(row["rank"], row["agent"], row["mean"], row["forfeited"]) for row in played["ranking"]]
    assert ranking == [
        (1, "Raiser#1", 375, 0),
        (1, "Raiser#2", 375, 0),
        (3, "Folder", -750, 0),
        (4, "Crasher", None, 3),
    ]
    assert played["ranking"][2]["interval"] == [-750, -750]


def test_the_json_keeps_its_keys_in_order_and_has_times_only_under_a_time_limit():
    plain, timed = (result("poker limit", "call raise", "--games", 4, *more) for more in ((), ("--time-limit", 60)))
    assert list(plain)[:8] == ["game", "seed", "games", "unit", "agents", "results", "forfeits", "lost"]
    assert [row["seconds"] for row in plain["ranking"]] == [None, None]
    assert all(0 < row["longest"] < row["seconds"] for row in timed["ranking"])


def test_the_time_limit_holds_for_our_own_agents_too():
    played = result("poker limit", "call raise", "--games", 4, "--time-limit", 1e-9, status=1)
    assert {forfeit["why"] for forfeit in played["forfeits"]} == {"took more than 1e-09 s to act."}


@pytest.mark.parametrize("limit", ["0", "-1", "nan", "inf"])
def test_a_time_limit_is_a_positive_number(limit):
    with pytest.raises(UsageError, match="above 0"):
        run("chess", "random random", "--time-limit", limit)


def test_at_a_larger_table_the_others_play_on_after_a_forfeit(tmp_path):
    request = "poker limit 3max", "Crasher Folder Raiser Caller", "--games", 6, "--save", tmp_path / "hands.phhs"
    played = result(*request, status=1)
    assert {row["agent"] for row in played["results"] if row["mean"] is None} == {"Crasher"}
    assert [(row["matches"], row["forfeited"]) for row in played["ranking"]] == [(3, 0), (3, 0), (3, 0), (3, 3)]
    with (tmp_path / "hands.phhs").open() as file:
        assert [verdict.data.get("finished") for verdict in load_game("poker").referee(file)] == [True] * 24


@pytest.mark.skipif("dice" not in game_names(), reason="the example game for three is not installed")
def test_a_game_for_three_is_played_out_by_the_two_that_did_not_forfeit():
    played = result("dice 3", "Crasher random random random", "--games", 3, status=1)
    assert sum(row["wins"] for row in played["results"]) == 4 * 3
    assert [played["ranking"][-1][key] for key in ("agent", "mean", "forfeited")] == ["Crasher", 0, 3]


def test_sit_and_gos_are_played_out_for_their_prizes(tmp_path):
    request = "poker sng 4max levels 1", "Crasher Caller Raiser random", "--games", 4
    played = result(*request, "--save", tmp_path / "hands.phhs", status=1)
    assert played == result(*request, status=1)
    means = {row["agent"]: row["mean"] for row in played["results"]}
    assert (played["unit"], means["Crasher"], sum(means.values())) == ("chips", -100, pytest.approx(0))
    with (tmp_path / "hands.phhs").open() as file:
        verdicts = [verdict.data.get("finished") for verdict in load_game("poker").referee(file)]
    assert len(verdicts) > 4
    assert all(verdicts)


def test_a_sit_and_go_that_would_never_end_goes_by_the_stacks(monkeypatch):
    monkeypatch.setattr(sit_and_go, "MOST_HANDS", 3)
    sittings = play(make_plan("poker sng", ["tests.tablehall.arena.entrants:Folder"] * 2, games=2))
    assert [sorted(one.games[0].figures) for one in sittings] == [[-100, 100]] * 2
    monkeypatch.setattr(sit_and_go, "MOST_HANDS", 2)
    sittings = play(make_plan("poker sng", ["tests.tablehall.arena.entrants:Folder"] * 2, games=2))
    assert [one.games[0].figures for one in sittings] == [(0, 0)] * 2


@pytest.mark.parametrize(
    ("game", "agents", "complaint"),
    [
        ("go", "random", 'no game called "go"'),
        ("", "random", 'no game called ""'),
        ("chess", "random", "at least 2 agents"),
        ("chess", "random deep", 'no chess agent called "deep"'),
        ("poker 6max", "random random", "seats 6"),
        ("poker", "random class/ana/", "no file"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_played(game, agents, complaint):
    with pytest.raises(UsageError, match=complaint):
        run(game, agents)


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        ("poker", "As Kd\nAs As", "Line 2.*'As' comes twice"),
        ("poker", "As 1d", "Line 1.*'1d' is not a card"),
        ("poker sng", "As Kd", "a sit-and-go takes none"),
        ("chess", "\nfrom nonsense", "Line 2"),
        ("chess", "\n", "holds no game"),
        ("blocks", "0172", "'7' at position 3"),
    ],
)
def test_a_bad_script_is_refused_with_the_place(tmp_path, game, text, complaint):
    (script := tmp_path / "script.txt").write_text(text)
    with pytest.raises(UsageError, match=complaint):
        run(game, "random random", "--script", script)


def test_saving_overwrites_nothing_and_knows_its_suffixes(tmp_path):
    (kept := tmp_path / "kept.pgn").write_text("mine")
    with pytest.raises(UsageError, match="a new file"):
        run("chess", "random random", "--save", kept)
    assert kept.read_text() == "mine"
    with pytest.raises(UsageError, match=r"must end in \.pgn or \.jsonl"):
        run("chess", "random random", "--save", tmp_path / "games.txt")
