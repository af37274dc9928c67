"""Hands as pictures."""

import io
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

from games.poker.picture import draw
from games.poker.variants import VARIANTS
from tests.games.poker.table import NAMES, POKER, Table


def words(view, names=NAMES):
    return [text.text for text in fromstring(draw(view, names)).findall(".//{*}text")]


def test_a_picture_has_the_board_the_pot_and_each_seat_with_the_viewer_last():
    table = Table((200, None, 200, 200), "2c 2d 3c 3d As Td Kd Jh 9s").play("call", "fold", "check", "bet 6")
    assert words(table.view) == [
        *("Hand 1 · no-limit hold'em 1/2", "Flop · pot 11", "K", "J", "9"),
        *("Folded: cy", "dee", "192 · bet 6", "ana", "198 · button", "A", "10"),
    ]


def test_other_players_cards_leave_no_trace_until_they_are_shown():
    tables = [Table(cards=f"{hole} 7c 2d Kd Jh 9s 5c 4h") for hole in ("As Ah", "Qs Qh")]

    def differ(seat):
        return len({POKER.picture(table.hand.view(seat), seat, NAMES) for table in tables}) == 2

    assert [differ(seat) for seat in (0, 1, None)] == [False, True, False]
    for table in tables:
        table.play("all in", "call")
    assert all(map(differ, (0, 1, None)))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_is_drawn_at_a_full_table_from_deal_to_showdown(variant):
    table = Table((200,) * variant.seats, variant=variant.name)
    while table.hand.turn:
        view = table.view
        ranks = [word for word in words(view) if word in "A K Q J 10 9 8 7 6 5 4 3 2".split()]  # noqa: SIM905
        others = [card for seat, up in enumerate(view["up"]) if seat != view["seat"] for card in up]
        assert sorted(ranks) == sorted(card[0].replace("T", "10") for card in view["board"] + view["hole"] + others)
        table.play(table.passive)
    assert Image.open(io.BytesIO(POKER.picture(table.view, None, NAMES))).format == "PNG"


def test_a_name_stays_text_and_is_drawn_without_a_font_of_the_system():
    view = Table().view
    assert {"<b>&amp;", "wolfgang.amad…"} <= set(words(view, ["<b>&amp;", "wolfgang.amadeus"]))
    assert POKER.picture(view, 0, ["ana", "Жанна"]) != POKER.picture(view, 0, ["ana", "Ольга"])


def test_a_long_name_keeps_the_mark_of_a_guest():
    names = ["Margaret (guest)", "Wolfgang Amadeus (guest)"]
    assert {"Margaret (guest)", "Wolfgang Amad… (guest)"} <= set(words(Table().view, names))
