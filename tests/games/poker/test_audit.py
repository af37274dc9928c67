"""An honest deal verifies, and a tampered one does not."""

import json
from hashlib import sha256
from xml.etree.ElementTree import fromstring

import pytest
from typer.testing import CliRunner

from games.poker.cli import app
from tablehall import Client, State
from tablehall.wire.protocol import write_state
from tablehall.wire.xml import element
from tests.games.poker.table import POKER, Table

CARDS = "As Ah 7c 2d Kd Jh 9s 5c 4h"


def flop(**setup):
    return Table(cards=CARDS, **setup).play("call", "check")


def test_the_manuals_recipe_gives_the_commitment():
    view = flop().view
    leaves, hashes = {int(leaf.split(":")[0]): leaf for leaf in view["proof"]["cards"]}, iter(view["proof"]["hashes"])

    def node(start, width):
        if not any(start <= place < start + width for place in leaves):
            return bytes.fromhex(next(hashes))
        half = width // 2
        return sha256(node(start, half) + node(start + half, half) if half else leaves[start].encode()).digest()

    assert node(0, 64).hex().upper() == view["commitment"]
    assert [leaf[:4] for leaf in leaves.values()] == ["0:As", "1:Ah", "4:Kd", "5:Jh", "6:9s"]


@pytest.mark.parametrize(
    "change",
    [
        {"hole": ["As", "Ad"]},
        {"board": ["Jh", "Kd", "9s"]},
        {"board": ["Kd", "Jh", "9s", "5c"]},
        {"seat": 0},
        {"order": [0, 1]},
        {"up": [["7c"], []]},
        {"shown": [{"seat": 0, "cards": ["7c", "2d"]}]},
        {"commitment": "0" * 64},
        {"commitment": None},
        {"proof": None},
        {"proof": {"cards": [], "hashes": []}},
        {"proof": {"cards": [7], "hashes": ["zz"]}},
        {"variant": "bridge"},
    ],
    ids=str,
)
def test_a_tampered_view_is_caught(change):
    view = flop().view
    assert POKER.audit(None, view) is None
    assert POKER.audit(None, view | change)


def test_a_card_swapped_in_the_proof_too_is_caught():
    forged = json.loads(json.dumps(flop().view).replace("Kd", "Ad"))
    assert POKER.audit(None, forged) == "The proof does not match the commitment."


def test_a_new_deck_within_a_hand_is_caught():
    earlier = Table(cards=CARDS).hand.view(1)
    assert POKER.audit(earlier, flop(salt="other").view) == "The commitment changed during the hand."
    assert POKER.audit(earlier, flop(salt="other", hand=2).view) is None


def test_a_deck_with_two_of_a_card_is_caught_when_both_are_seen():
    table = Table(cards=CARDS)
    table.setup["deck"][4] = "As"
    proof = table.hand.dealer.commitment.prove([0, 1, 4])
    assert POKER.audit(None, table.hand.view(1) | {"proof": proof}) == "The deck holds a card twice."


def test_a_draw_must_bring_the_next_card_of_the_deck():
    table = Table(variant="single-draw").play("call", "check")
    before = table.view
    after = table.play("discard 1", "pat").view
    assert POKER.audit(before, after) is None
    assert POKER.audit(before, after | {key: before[key] for key in ("hole", "proof")})


async def test_the_client_audits_each_state_by_itself():
    client, table = Client("example.org", hall="example.org"), "k3x9@arbiter.example.org"
    for seq, view in enumerate([Table(cards=CARDS).hand.view(1), flop().view, flop(salt="other").view]):
        state = State("k3x9", table, "k3x9@rooms.example.org", "poker", seq, "playing", 1, (1,), view)
        client._hear(fromstring(element("message", write_state(state), from_=table)))
    *states, notice = [await anext(client) for _ in range(4)]
    assert [state.seq for state in states] == [0, 1, 2]
    assert (notice.kind, notice.data) == ("unverified", {"table": "k3x9", "seq": 2})


def verify(tmp_path, text):
    (path := tmp_path / "k3x9.phhs").write_text(text)
    return CliRunner().invoke(app, ["verify", str(path)])


def test_the_command_verifies_an_export(tmp_path):
    table = flop().check_down()
    result = verify(tmp_path, table.export())
    assert result.exit_code == 0
    assert result.output.endswith(f"hand 1: 7 cards proved against {table.view['commitment']}\n")


@pytest.mark.parametrize(
    ("honest", "forged"),
    [("d db 5c", "d db 5d"), ("5c", "5d"), ("sm AsAh", "sm AsAd"), ("p2 ????", "p2 7c2d"), ("_commitment", "_other")],
)
def test_the_command_catches_a_tampered_export(tmp_path, honest, forged):
    result = verify(tmp_path, flop().check_down().export().replace(honest, forged))
    assert (result.exit_code, "NOT VERIFIED" in result.output) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_command_reads_an_export_as_windows_saves_it(tmp_path, encoding):
    (path := tmp_path / "hands.phhs").write_text(flop().check_down().export(), encoding, newline="\r\n")
    assert CliRunner().invoke(app, ["verify", str(path)]).exit_code == 0


def test_the_command_says_when_a_file_is_no_export(tmp_path):
    said = verify(tmp_path, "\n1. e4 e5").output
    assert ("holds no hand" in said, "at line 2" in said) == (True, True)
    assert CliRunner().invoke(app, ["verify", str(tmp_path / "missing.phhs")]).exit_code == 2
