"""With the fast paths for taking a move and for telling of it, the hall says and stores what it does without them."""

import re
from collections import Counter
from random import Random
from xml.etree.ElementTree import Element, canonicalize, tostring

import chess
import pytest
from sqlalchemy import select

from arbiter.inbound.admission import CALLS
from arbiter.inbound.direct_moves import DirectMoves
from arbiter.live.plain_moves import PlainMoves
from components.runtime.db.schema import actions
from components.runtime.xmpp import room_notes
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.stage import DESK, staged

FAST_PATHS = (DirectMoves, "play_act"), (DirectMoves, "play_typed"), (PlainMoves, "publish")
ODDITIES = ["illegal", "command", "stale", "other-device", "details", "typed", "question", "twice", "flood", "ban"]
ODDITIES += ["watcher", "bystander", "replied-details", "replied-twice", "repeat", "talk", "corrected", "held-up"]
ODDITIES += ["letters", "words", "quiet", "german", "second-table", "away", "takeback", "encrypted", "warning"]


class Game:
    """Two players, each of whom moves in one manner: as a `program`, by typing to the `table`, or at the `desk`."""

    def __init__(self, hall, players, manners, random):
        self.hall, self.players, self.random, self.count = hall, players, random, 0
        self.manners = dict(zip(players, manners, strict=True))
        self.table, self.jid = hall.hall.tables.own(players[0].state.table), players[0].state.jid

    def next_move(self):
        """The mover, their opponent, and a move that does not end the game."""
        board = chess.Board(self.table.play.position.view(None)["fen"])
        moves = sorted((move for move in board.legal_moves if not board.gives_check(move)), key=str)
        move = self.random.choice(moves or sorted(board.legal_moves, key=str))
        words = board.san(move) if self.random.random() < 0.3 else move.uci()
        return *(self.players if board.turn else self.players[::-1]), words

    def act(self, device, words, **attributes):
        payload = element("act", words, xmlns=NS, **{"seq": self.table.seq} | attributes)
        self.hall.receive(element("iq", payload, type="set", id="move", from_=device, to=self.jid))

    def send(self, player, words, *extra, device=None, again=False):
        if self.manners[player] == "program":
            return self.act(device or player.jid, words, reply=self.random.choice([None, "state"]))
        self.count += not again
        to = DESK if self.manners[player] == "desk" else self.jid
        head = {"type": "chat", "id": f"typed{self.count}", "from_": device or player.jid, "to": to}
        return self.hall.receive(element("message", element("body", words), *extra, **head))

    async def move(self, times=1):
        for _ in range(times):
            self.hall.seconds += self.random.uniform(0, 5)
            mover, _, words = self.next_move()
            self.send(mover, words)
            await self.hall.settle()

    async def in_style(self, player, style, then):
        await player.commands(style)
        await self.move(3)
        await player.commands(then)


async def do_something_odd(game, oddity):
    hall, (mover, other, move) = game.hall, game.next_move()
    seq = game.table.seq
    match oddity:
        case "illegal":
            game.send(mover, "a1a1")
        case "command":
            game.send(mover, "Draw")
        case "talk":
            game.send(mover, "hello")
        case "stale":
            game.act(mover.jid, move, seq=seq - 1)
        case "other-device":
            game.send(mover, move, device=f"{mover.bare}/laptop")
        case "details":
            game.act(mover.jid, move, details="true")
        case "replied-details":
            await mover.asks(element("act", "board", xmlns=NS, details="true"), game.jid)
            game.act(mover.jid, move, reply="state", details="true")
        case "replied-twice":
            game.act(mover.jid, move, reply="state")
            game.act(mover.jid, move, reply="state", seq=seq)
        case "typed":
            await mover.says(move, id="typed")
        case "question":
            game.send(mover, "bord")
            await hall.settle()
            game.send(mover, move)
            game.send(mover, "yes")
        case "twice":
            game.send(mover, "history")  # It reads the database, so the moves must wait behind it.
            game.send(mover, move)
            game.send(mover, move)
        case "repeat":
            game.send(mover, "a1a1")
            game.send(mover, "a1a1", again=True)
        case "corrected":
            game.send(mover, "a1a1")
            game.send(mover, move, element("replace", xmlns="urn:xmpp:message-correct:0", id=f"typed{game.count}"))
        case "held-up":
            game.send(mover, move, element("delay", xmlns="urn:xmpp:delay", stamp="2001-01-01T00:00:00Z"))
        case "flood":
            for _ in range(CALLS.account.count):
                game.send(mover, "a1a1")
            game.send(mover, move)
            await hall.settle()
            await hall.wait(CALLS.account.seconds)
        case "ban":
            hall.hall.sanctions.holds = lambda kind, jid: True
            game.send(mover, move)
            del hall.hall.sanctions.holds
        case "watcher":
            await hall.note(room_notes.Knock(room=game.table.id, jid="sam@example.net/phone"))
            await game.move()
            hall.hall.audiences.leave(game.table.id, "sam@example.net/phone")
        case "bystander":
            game.send(other, move)
        case "letters" | "words":
            await game.in_style(other, f"style {oddity}", "style pieces")
        case "quiet":
            await game.in_style(mover, "style quiet", "style full")
        case "german":
            await game.in_style(mover, "language de", "language en")
        case "second-table":
            await mover.commands("open chess 3 days white")
            await game.move(2)
            await mover.commands(f"{hall.hall.tables.open_of(mover.bare)[1].id} stand")
            await mover.commands(f"{game.table.id} board")
        case "away":
            await other.log("logout")
            await game.move()
            await other.log("login")
        case "takeback":
            game.send(other, "takeback")
            game.send(mover, "accept")
        case "encrypted":
            hall.hall.outbox._encrypt = lambda secret: hall.sent.append(
                Element("secret", to=secret.to, body=secret.body)
            )
            hall.hall.encrypted.record(other.bare, True)
            game.send(mover, move)
            await hall.settle()
            hall.hall.encrypted.record(other.bare, False)
        case "warning":
            await hall.wait(65)
    await hall.settle()


async def said_and_stored(url, manners, names):
    """What is sent and stored in a game with each oddity in it, which is lost on time."""
    random = Random(" ".join(manners))
    async with staged(url, limits=True) as hall:
        hall.hall.lease.serial = 0
        game = Game(hall, await hall.pair("chess 20+2 white", names), manners, random)
        start = len(hall.sent)
        for oddity in random.sample(ODDITIES, len(ODDITIES)):
            await game.move(4)
            await do_something_odd(game, oddity)
        await game.move(4)
        for _ in range(120):  # In steps short enough for the warning, 15 s before the flag falls.
            await hall.wait(12)
        assert game.table.play.outcome.reason == "timeout"
        stored = await hall.database.run(lambda db: db.execute(select(actions).order_by(actions.c.seq)).all())
        return [*map(without_chance, hall.sent[start:]), *stored]


def without_chance(stanza):
    """A stanza without the parts of its id that differ from run to run."""
    if not re.fullmatch(r"move|typed\d*", id := stanza.get("id", "")):
        stanza.set("id", id.partition(":")[0] if ":" in id else str(bool(id)))
    return canonicalize(tostring(stanza))


@pytest.mark.parametrize(
    ("manners", "names"),
    [
        (("program", "program"), ("ana", "ben")),
        (("table", "desk"), ("ana", "ben")),
        (("desk", "table"), ("ana", "ben@far.example")),
        (("desk", "program"), ("ana", "ben")),
    ],
)
async def test_a_game_goes_the_same_with_and_without_them(tmp_path, monkeypatch, manners, names):
    used = Counter()

    def counted(method):
        def call(*arguments):
            used[method.__name__] += bool(result := method(*arguments))
            return result

        return call

    for owner, name in FAST_PATHS:
        monkeypatch.setattr(owner, name, counted(getattr(owner, name)))
    fast = await said_and_stored(f"sqlite:///{tmp_path / 'fast.db'}", manners, names)
    expected = {"publish", *("play_act" if manner == "program" else "play_typed" for manner in manners)}
    assert {name for name, count in used.items() if count >= 30} == expected

    for owner, name in FAST_PATHS:
        monkeypatch.setattr(owner, name, lambda *_: False)
    plain = await said_and_stored(f"sqlite:///{tmp_path / 'plain.db'}", manners, names)
    for with_them, without_them in zip(fast, plain, strict=True):
        assert with_them == without_them
