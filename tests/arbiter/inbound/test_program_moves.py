"""With the fast paths for programs' moves and updates, the hall says and stores what it does without them."""

from collections import Counter
from random import Random

import chess
import pytest
from sqlalchemy import select

from arbiter.inbound.admission import CALLS
from arbiter.inbound.program_moves import ProgramMoves
from arbiter.live.updates import Updates
from components.runtime.db.schema import actions
from components.runtime.xmpp import room_notes
from tablehall.wire.protocol import NS, read_notice, read_refusal, read_state
from tablehall.wire.xml import element
from tests.arbiter.stage import DESK, staged

ODDITIES = ["illegal", "command", "stale", "other-device", "details", "typed", "question", "twice", "flood", "ban"]
ODDITIES += ["watcher", "bystander", "replied-details", "replied-twice"]


def act(hall, device, words, state, **attributes):
    payload = element("act", words, xmlns=NS, **{"seq": state.seq} | attributes)
    hall.receive(element("iq", payload, type="set", id="move", from_=device, to=state.jid))


async def do_something_odd(hall, oddity, mover, other, move):
    state = mover.state
    match oddity:
        case "illegal":
            act(hall, mover.jid, "a1a1", state)
        case "command":
            act(hall, mover.jid, "Draw", state)
        case "stale":
            act(hall, mover.jid, move, state, seq=state.seq - 1)
        case "other-device":
            act(hall, f"{mover.bare}/laptop", move, state)
            await hall.settle()
            act(hall, mover.jid, "board", state)
        case "details":
            act(hall, mover.jid, move, state, details="true")
        case "replied-details":
            await mover.asks(element("act", "board", xmlns=NS, details="true"), state.jid)
            act(hall, mover.jid, move, state, reply="state", details="true")
        case "replied-twice":
            act(hall, mover.jid, move, state, reply="state")
            act(hall, mover.jid, move, state, reply="state")
        case "typed":
            await mover.says(move, id="typed")
        case "question":
            hall.receive(element("iq", element("act", "bord", xmlns=NS), type="set", id="q", from_=mover.jid, to=DESK))
            act(hall, mover.jid, "yes", state)
        case "twice":
            act(hall, mover.jid, "history", state)  # It reads the database, so the moves must wait behind it.
            act(hall, mover.jid, move, state)
            act(hall, mover.jid, move, state)
        case "flood":
            for _ in range(CALLS.account.count):
                act(hall, mover.jid, "a1a1", state)
            act(hall, mover.jid, move, state)
            await hall.settle()
            await hall.wait(CALLS.account.seconds)
        case "ban":
            hall.hall.sanctions.holds = lambda kind, jid: True
            act(hall, mover.jid, move, state)
            del hall.hall.sanctions.holds
        case "watcher":
            await hall.note(room_notes.Knock(room=state.table, jid="sam@example.net/phone"))
            act(hall, mover.jid, move, state)
            await hall.settle()
            hall.hall.audiences.leave(state.table, "sam@example.net/phone")
        case "bystander":
            act(hall, other.jid, move, state)
        case "late":
            hall.seconds += 3600
            act(hall, mover.jid, move, state)


async def game(url, seed):
    """What the players are sent and what is stored, in a game with each oddity in it. It is lost on time."""
    random = Random(seed)
    deeds = [*ODDITIES, *[None] * 30]
    random.shuffle(deeds)
    async with staged(url, limits=True) as hall:
        hall.hall.lease.serial = 0
        players = await hall.pair("chess 30+2 white")
        for oddity in [*deeds, None, None, "late"]:
            board = chess.Board(max((one.state for one in players), key=lambda state: state.seq).view["fen"])
            mover, other = players if board.turn else reversed(players)
            await mover.commands("board", mover.state.jid)
            move = random.choice(sorted(move.uci() for move in board.legal_moves))
            hall.seconds += random.uniform(0, 5)
            if oddity:
                await do_something_odd(hall, oddity, mover, other, move)
            else:
                act(hall, mover.jid, move, mover.state, reply=random.choice([None, "state"]))
            await hall.settle()
        assert other.state.view["outcome"]["reason"] == "timeout"
        stored = await hall.database.run(lambda db: db.execute(select(actions).order_by(actions.c.seq)).all())
        return [*map(gist, hall.sent)], stored


def gist(stanza):
    refusal = read_refusal(stanza) if stanza.get("type") == "error" else None
    notice = read_notice(stanza)
    return stanza.tag, stanza.get("to"), read_state(stanza), notice and notice.kind, refusal and refusal.text


@pytest.mark.parametrize("seed", range(3))
async def test_a_game_goes_the_same_with_and_without_them(tmp_path, monkeypatch, seed):
    used = Counter()

    def counted(method):
        def call(*arguments):
            used[method] += bool(result := method(*arguments))
            return result

        return call

    monkeypatch.setattr(ProgramMoves, "play", counted(ProgramMoves.play))
    monkeypatch.setattr(Updates, "_for_programs_only", counted(Updates._for_programs_only))
    fast = await game(f"sqlite:///{tmp_path / 'fast.db'}", seed)
    assert min(used.values()) >= 15

    monkeypatch.setattr(ProgramMoves, "play", lambda *_: False)
    monkeypatch.setattr(Updates, "_for_programs_only", lambda *_: None)
    assert await game(f"sqlite:///{tmp_path / 'plain.db'}", seed) == fast
