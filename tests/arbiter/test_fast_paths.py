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
from arbiter.outbound.stencils import Stencils, write_plainly
from arbiter.table import Table
from components.runtime.db.schema import actions
from components.runtime.xmpp import room_notes
from tablehall import load_game
from tablehall.wire.protocol import NS
from tablehall.wire.xml import element
from tests.arbiter.stage import DESK, staged

FAST_PATHS = (DirectMoves, "play_act"), (DirectMoves, "play_typed"), (PlainMoves, "publish")
ILLEGAL = {"chess": "a1a1", "poker": "pat", "blocks": "j4", "dice": "bid 0 0", "nim": "take 9"}
ODDITIES = ["illegal", "command", "stale", "other-device", "details", "typed", "question", "twice", "flood", "ban"]
ODDITIES += ["watcher", "bystander", "replied-details", "replied-twice", "repeat", "talk", "corrected", "held-up"]
ODDITIES += ["letters", "words", "quiet", "german", "second-table", "away", "takeback", "encrypted", "warning"]
ODDITIES += ["encrypted-illegal"]


class Game:
    """Two players, each of whom moves in one manner: as a `program`, by typing to the `table`, or at the `desk`."""

    def __init__(self, hall, players, manners, random):
        self.hall, self.players, self.random, self.count = hall, players, random, 0
        self.manners = dict(zip(players, manners, strict=True))
        self.table, self.jid = hall.hall.tables.own(players[0].state.table), players[0].state.jid
        self.illegal = ILLEGAL[self.table.game.name]

    async def next_move(self):
        """The mover, their opponent, and a move. If a game or a hand is over, the next is begun first."""
        await self.go_on()
        seat = self.random.choice(self.table.to_act)
        view, jid = self.table.play.position.view(seat), self.table.player(seat).jid
        mover, other = sorted(self.players, key=lambda player: player.bare != jid)
        return mover, other, self.choose(view)

    def choose(self, view):
        """Mostly a move of one word, since only those are taken directly."""
        legal = sorted(self.table.game.legal(view))
        words = [one for one in legal if one.isalnum()]
        return self.random.choice(words if words and self.random.random() < 0.8 else legal[:3])

    async def go_on(self):
        for player in self.players:
            if self.table.status == "finished":
                await player.commands("rematch", self.jid)
            elif self.table.player(self.table.seat_of(player.bare)).out_since is not None:
                await player.commands("back", self.jid)
        if not self.table.to_act:
            await self.hall.wait(self.table.due() - self.hall.hall.time.now() + 0.1)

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
            mover, _, words = await self.next_move()
            self.send(mover, words)
            await self.hall.settle()

    async def send_while_encrypted(self, encrypted, sender, words):
        hall, sent = self.hall.hall, self.hall.sent
        hall.outbox._encrypt = lambda secret: sent.append(Element("secret", to=secret.to, body=secret.body))
        hall.encrypted.record(encrypted.bare, True)
        self.send(sender, words)
        await self.hall.settle()
        hall.encrypted.record(encrypted.bare, False)

    async def in_style(self, player, style, then):
        await player.commands(style)
        await self.move(3)
        await player.commands(then)


class StandardChess(Game):
    def choose(self, view):
        """A move that does not end the game, in either notation."""
        board = chess.Board(view["fen"])
        moves = sorted((move for move in board.legal_moves if not board.gives_check(move)), key=str)
        move = self.random.choice(moves or sorted(board.legal_moves, key=str))
        return board.san(move) if self.random.random() < 0.3 else move.uci()


async def do_something_odd(game, oddity):
    hall, (mover, other, move) = game.hall, await game.next_move()
    seq = game.table.seq
    match oddity:
        case "illegal":
            game.send(mover, game.illegal)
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
            game.send(mover, game.illegal)
            game.send(mover, game.illegal, again=True)
        case "corrected":
            game.send(mover, game.illegal)
            game.send(mover, move, element("replace", xmlns="urn:xmpp:message-correct:0", id=f"typed{game.count}"))
        case "held-up":
            game.send(mover, move, element("delay", xmlns="urn:xmpp:delay", stamp="2001-01-01T00:00:00Z"))
        case "flood":
            for _ in range(CALLS.account.count):
                game.send(mover, game.illegal)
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
            await game.send_while_encrypted(other, mover, move)
        case "encrypted-illegal":  # A game's own refusal may name the mover's secrets.
            for _ in range(3):
                mover, *_ = await game.next_move()
                await game.send_while_encrypted(mover, mover, game.illegal)
                await game.move()
        case "warning":
            await hall.wait(65)
    await hall.settle()


async def said_and_stored(url, play, manners, names, terms):
    """What is sent and stored while `play` plays at a new table."""
    async with staged(url, limits=True) as hall:
        hall.hall.lease.serial = 0
        Table.random.seed(terms)
        players, start = await hall.pair(terms, names), len(hall.sent)
        await play(hall, players, manners, Random(" ".join(manners)))
        stored = await hall.database.run(lambda db: db.execute(select(actions).order_by(*actions.primary_key)).all())
        return [*map(without_chance, hall.sent[start:]), *stored]


async def play_with_each_oddity(game, moves_between):
    for oddity in game.random.sample(ODDITIES, len(ODDITIES)):
        await game.move(moves_between)
        await do_something_odd(game, oddity)
    await game.move(moves_between)


async def lose_chess_on_time(hall, *arguments):
    await play_with_each_oddity(game := StandardChess(hall, *arguments), 4)
    for _ in range(120):  # In steps short enough for the warning, 15 s before the flag falls.
        await hall.wait(12)
    assert game.table.play.outcome.reason == "timeout"


async def play_any_game(*arguments):
    await play_with_each_oddity(Game(*arguments), 2)


def without_chance(stanza):
    """A stanza without what differs from run to run: parts of its id, and the dates of finished games."""
    if not re.fullmatch(r"move|typed\d*", id := stanza.get("id", "")):
        stanza.set("id", id.partition(":")[0] if ":" in id else str(bool(id)))
    return re.sub(r'"ended_at":[\d.]+', "", canonicalize(tostring(stanza)))


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """Plays with the fast paths and without, requires the same results, and counts how often each path was taken."""
    used = Counter()

    def counted(method):
        def call(*arguments):
            used[method.__name__] += bool(result := method(*arguments))
            return result

        return call

    async def run(*arguments):
        monkeypatch.setattr(Table, "random", Random())
        for owner, name in (*FAST_PATHS, (Stencils, "write")):
            monkeypatch.setattr(owner, name, counted(getattr(owner, name)))
        fast = await said_and_stored(f"sqlite:///{tmp_path / 'fast.db'}", *arguments)

        for owner, name in FAST_PATHS:
            monkeypatch.setattr(owner, name, lambda *_: False)
        monkeypatch.setattr(Stencils, "write", staticmethod(write_plainly))
        plain = await said_and_stored(f"sqlite:///{tmp_path / 'plain.db'}", *arguments)
        for with_them, without_them in zip(fast, plain, strict=True):
            assert with_them == without_them
        return used

    return run


@pytest.mark.parametrize(
    ("manners", "names"),
    [
        (("program", "program"), ("ana", "ben")),
        (("table", "desk"), ("ana", "ben")),
        (("desk", "table"), ("ana", "ben@far.example")),
        (("desk", "program"), ("ana", "ben")),
    ],
)
async def test_chess_goes_the_same_with_and_without_them(compare, manners, names):
    used = await compare(lose_chess_on_time, manners, names, "chess 20+2 white")
    expected = {"publish", "write", *("play_act" if manner == "program" else "play_typed" for manner in manners)}
    assert {name for name, count in used.items() if count >= 30} == expected


@pytest.mark.parametrize(
    ("terms", "manners", "paths"),
    [
        ("chess crazyhouse 20+2 white", ("program", "table"), "play_act play_typed publish write"),
        ("poker holdem limit 2/4", ("desk", "program"), "play_act play_typed write"),
        ("blocks", ("program", "desk"), "play_act play_typed write"),
        ("dice 2", ("table", "program"), "play_act play_typed write"),
    ],
)
async def test_other_games_go_the_same_with_and_without_them(compare, terms, manners, paths):
    used = await compare(play_any_game, manners, ("ana", "ben"), terms)
    assert {name for name, count in used.items() if count} == set(paths.split())
    assert min(used[name] for name in paths.split()) >= 10


async def test_a_plug_in_that_hides_nothing_goes_the_same_with_and_without_them(compare, monkeypatch):
    """Nim's moves have two words, so they are never taken directly."""
    monkeypatch.setattr(type(load_game("nim")), "open_information", True)
    used = await compare(play_any_game, ("program", "desk"), ("ana", "ben"), "nim 99")
    assert {name for name, count in used.items() if count >= 30} == {"publish", "write"}
