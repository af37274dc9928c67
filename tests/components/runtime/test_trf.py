"""Tournaments as TRF files. The tests of each format show that FIDE's checker accepts its pairings."""

from tests.arbiter.tournaments.formats.on_paper import OnPaper, fide_accepts


def rows(trf):
    return [line for line in trf.splitlines() if line.startswith("001")]


def test_a_players_line_has_fides_columns():
    event = OnPaper("swiss", 3, rounds=3)
    event.play_round()
    event.enter_late()
    first, _, third, late = rows(event.trf())
    assert (first[4:8], first[14:47].strip(), first[80:]) == ("   1", "p1@example.net", " 1.0    2     2 w 1")
    assert (third[80:84], third[91:], late[80:84], late[91:]) == (" 1.0", "0000 - U", " 0.5", "0000 - H")


def test_no_address_and_no_name_breaks_a_column_or_a_line(tmp_path):
    long = "a-very-long-name-indeed@a-very-long-domain"
    event = OnPaper("swiss", 4, rounds=3).play()
    trf = event.trf([f"{long}.example", f"{long}.test", "zoë@例.example", "a,b%@example.net"], "Café\n001 night")
    assert [row[14:47].strip() for row in rows(trf)] == [
        "a-very-long-name-indeed@a-very-~1",
        "a-very-long-name-indeed@a-very-~2",
        "zo%C3%AB@%E4%BE%8B.example",
        "a,b%25@example.net",
    ]
    assert {len(row.encode()) for row in rows(trf)} == {119}
    assert f"### Player 2 is {long}.test\n" in trf
    assert trf.startswith("012 Café 001 night\n")
    assert fide_accepts(trf, tmp_path)


def test_a_game_in_play_has_no_result_yet(tmp_path):
    event = OnPaper("swiss", 4, rounds=3)
    event.play_round()
    event.pair()[1].result = "draw"
    assert rows(event.trf())[0][91:] == "   3 w 1     2 b  "
    assert fide_accepts(event.trf(), tmp_path)


def test_before_the_start_it_lists_the_players():
    assert [len(row) for row in rows(OnPaper("round-robin", 3).trf())] == [89] * 3
