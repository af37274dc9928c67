"""For someone who plays encrypted, no private card crosses a server in the clear, by any route.

Each route is a function. One test takes them all in one hand. Another breaks guards, to show that a leak is seen.
"""

from base64 import b64decode, b64encode
from contextlib import asynccontextmanager, suppress
from unittest.mock import patch

import pytest

from arbiter.cluster.forwarding import ForwardedCall
from arbiter.commands.records.evening_review import EveningReview
from arbiter.commands.records.game_records import GameRecords
from arbiter.live.secrecy import Secrecy
from arbiter.live.updates import Updates
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.sealed_notes import NoteSealing, Sealed
from arbiter.outbound.xml_rendering import CONFERENCE
from components.runtime.config.settings import Web
from components.runtime.xmpp import notes, room_notes
from games.chess.game import Chess
from games.poker.game import Poker
from games.poker.hand import Hand
from tablehall import Refusal
from tablehall.wire.protocol import NS, read_state
from tablehall.wire.xml import element
from tests.arbiter.cluster.troupe import SHARDS, troupe
from tests.arbiter.encrypting import encrypting
from tests.arbiter.encryption.eavesdropping import Eavesdropper, names, readable
from tests.arbiter.stage import ARBITER, DESK, staged
from tests.matrices import slow_except

COMMANDS = "http://jabber.org/protocol/commands"


class Evening:
    """Ana plays encrypted on her phone, and also has a laptop that cannot. Ben plays in the clear."""

    async def begin(self, stage, game):
        self.stage, self.is_sharded = stage, len(stage.halls) > 1
        self.owner = SHARDS[0] if self.is_sharded else ARBITER
        stage.hall.arbiters.keeper_for = lambda _: self.owner
        for hall in stage.halls:  # One process does for both, which is cheaper.
            hall.review.evenings.evening_worker = hall.worker
        self.ana, self.ben = await encrypting(stage, "ana"), await stage.person("ben")
        self.laptop = await stage.person("ana", "laptop")
        await self.ana.says(f"challenge {self.ben.bare} {game}")
        await self.ben.says("accept")
        self.id, self.address = self.ben.state.table, self.ben.state.jid
        [self.table] = filter(None, (hall.tables.own(self.id) for hall in stage.halls))
        self.spy = Eavesdropper(stage, self.ana.bare, self.table)
        return self

    async def in_room(self, note, owner=None):
        owner = owner or self.owner
        await self.stage.feed(notes.message(owner.replace("arbiter", "rooms"), owner, note))

    async def joins(self, person, room=None):
        await self.in_room(room_notes.Knock(room=room or self.id, jid=person.jid), room and ARBITER)

    async def says_in(self, person, words, room=None):
        said = room_notes.Said(room=room or self.id, jid=person.jid, id=f"r{len(self.stage.sent)}", text=words)
        await self.in_room(said, room and ARBITER)

    async def leaves(self, person, room=None):
        await self.in_room(room_notes.Left(room=room or self.id, jid=person.jid), room and ARBITER)

    async def changes(self):
        """Has the table send an update in words, and leaves the hand as it is."""
        await self.ben.says("sit out", self.address)
        await self.ben.says("back", self.address)

    @property
    def is_anas_turn(self):
        return self.table.seat_of(self.ana.bare) in self.table.to_act

    def passive(self):
        [seat] = self.table.to_act
        legal = self.table.play.position.view(seat)["legal"]
        return next(verb for verb in ("check", "call", "bring-in", "pat") if verb in legal)

    def aggressive(self, legal):
        return next(
            (f"min {verb}" for verb in ("bet", "raise") if verb in legal),
            "complete" if "complete" in legal else self.passive(),
        )

    async def plays(self, words):
        """Has whoever is to act do so."""
        before = self.table.seq
        told = await (self.ana if self.is_anas_turn else self.ben).says(words)
        assert self.table.seq > before, told

    async def until_anas_turn(self):
        while not self.is_anas_turn:
            await self.plays(self.passive())

    def ana_has_read_her_cards(self, told):
        return all(names(told, card) for card in self.spy.hand)

    def told_in_rooms(self, person):
        return [tell.notice for tell in self.stage.notes(room_notes.Tell) if tell.jid == person.jid]


@asynccontextmanager
async def evening(folder, game="poker holdem", *, sharded=False):
    async with (troupe if sharded else staged)(f"sqlite:///{folder / 'hall.db'}") as stage:
        with patch.object(Web, "base", "https://hall.example"):
            yield await Evening().begin(stage, game)


async def chat(e):
    for style in "letters", "words", "pieces":
        assert e.ana_has_read_her_cards(await e.ana.says(f"style {style}"))
    for words in "help", "moves", "my status", "games", "my data", f"say {e.id}", "discard " + e.spy.hand[0]:
        assert await e.ana.says(words)


async def pictures(e):
    await e.ana.says("style picture")
    assert (await e.ana.says("board")).startswith("aesgcm://hall.example/pictures/")
    await e.joins(e.laptop)
    await e.leaves(e.laptop)
    await e.ana.says("style pieces")


async def table_room(e):
    for device in e.ana, e.laptop:
        await e.joins(device)
        assert e.told_in_rooms(device)[-1].kind == "unencrypted"
        for words in "board", "help", "30", "raise 1":
            await e.says_in(device, words)
    await e.changes()
    await e.in_room(notes.Hello())
    await e.in_room(room_notes.Occupants(room=e.id, jids=[e.ana.jid, e.laptop.jid]))
    assert e.ana_has_read_her_cards(await e.ana.says("board"))
    for device in e.ana, e.laptop:
        await e.leaves(device)


async def lobby_room(e):
    await e.joins(e.laptop, "lobby")
    await e.says_in(e.laptop, "board", "lobby")
    await e.says_in(e.laptop, "help", "lobby")
    await e.says_in(e.laptop, "raise 1", "lobby")
    await e.changes()
    assert "unencrypted" in [notice.kind for notice in e.told_in_rooms(e.laptop)]
    await e.leaves(e.laptop, "lobby")


async def browser(e):
    for to in e.address, f"{e.id}@{ARBITER}":
        state = read_state(await e.laptop.asks(element("state", xmlns=NS, details="true"), to, "get"))
        assert e.spy.leaks or (state.seat, state.view["withheld"]) == (None, True)
    for details in "true", None:
        await e.laptop.asks(element("act", "board", xmlns=NS, details=details), e.address)
        await e.changes()
        with suppress(Refusal):
            await e.laptop.commands("nonsense", e.address, e.table.seq)
        for words, to in ("sit out", e.address), ("back", f"{e.id}@{ARBITER}"), ("board", e.address):
            state = read_state(await e.laptop.asks(element("act", words, xmlns=NS, details=details, reply="state"), to))
            assert e.spy.leaks or (state.seat, state.view["withheld"]) == (None, True)
    await e.laptop.asks(element("act", "board", xmlns=NS, details="true"), e.address)
    await e.joins(e.laptop)
    await e.changes()
    await e.leaves(e.laptop)
    await e.ana.says("board")


async def recaps(e):
    await e.ana.log("logout")
    await e.laptop.log("logout")
    await e.changes()
    await e.laptop.log("login")
    await e.ana.log("login")
    await e.ana.says("board")
    lost = [stanza for stanza in e.ana.stanzas if stanza.tag == "message"][-1]
    await e.stage.feed(element("message", type="error", id=lost.get("id"), from_=e.ana.jid, to=DESK))
    assert e.ana.stanzas[-1].get("to") == e.ana.bare


async def lobby_away(e):
    if e.is_sharded:
        await e.ana.says("board")
        await e.stage.freeze(ARBITER)
        await e.changes()
        assert "lobby is away" in e.ana.in_the_clear[-1]
        await e.stage.launch(ARBITER)
        assert e.ana_has_read_her_cards(e.ana.read)


async def draw(e):
    """Plays up to the draw, if the game has one, and there names a card."""
    if "draw" in e.table.terms.title:
        while not (e.is_anas_turn and e.passive() == "pat"):
            await e.plays(e.passive())
        await e.ana.says(f"discard {(thrown := e.spy.hand[0])}")
        assert thrown not in e.spy.hand


async def records(e):
    """Ends the hand with no showdown, and asks for its records in every way."""
    while e.table.live:
        legal = e.table.play.position.view(e.table.to_act[0])["legal"]
        await e.plays("fold" if "fold" in legal else e.aggressive(legal))
    await e.joins(e.laptop, "lobby")
    for words in f"export {e.id}", f"pgn {e.id}", f"my view {e.id} 1", f"review {e.id} 1":
        told = await e.ana.says(words)
        assert words.startswith("my view") or e.ana_has_read_her_cards(told)
        await e.says_in(e.laptop, words, "lobby")
        with suppress(Refusal):
            await e.laptop.commands(words)
    await e.laptop.asks(element("command", xmlns=COMMANDS, node="pgn"))
    await e.laptop.commands("my data")
    await e.ana.says("review")
    await e.says_in(e.laptop, "review")
    with suppress(Refusal):
        await e.laptop.commands("review", e.address)


ROUTES = chat, pictures, table_room, lobby_room, browser, recaps, lobby_away, draw, records


@pytest.fixture
def talkative_poker(monkeypatch):
    """Poker whose prompts and refusals name the player's cards, as another game's may."""
    prompt, read = Poker.prompt, Hand.read

    def read_or_tell(hand, seat, words, **how):
        try:
            return read(hand, seat, words, **how)
        except Refusal as refusal:
            raise Refusal(refusal.condition, f"You hold {' '.join(hand.view(seat)['hole'])}.") from None

    monkeypatch.setattr(Poker, "prompt", lambda game, view: f"{prompt(game, view)} {' '.join(view['hole'])}")
    monkeypatch.setattr(Hand, "read", read_or_tell)


@pytest.mark.usefixtures("talkative_poker")
@pytest.mark.parametrize("sharded", [False, True], ids=["one arbiter", "shards"])
@pytest.mark.parametrize("game", slow_except(["holdem", "triple-draw", "stud"], "holdem"))
async def test_no_private_card_is_in_the_clear_in_any_stanza(tmp_path, game, sharded):
    async with evening(tmp_path, f"poker {game}", sharded=sharded) as e:
        assert e.ana_has_read_her_cards(e.ana.read)
        await e.until_anas_turn()
        for route in ROUTES:
            await route(e)
            assert e.spy.leaks == [], route.__name__
        assert e.ana.unreadable == []
        assert bool(e.stage.notes(Sealed)) == sharded


def only_encoded(_, note):
    return Sealed(inner_kind=note.kind, box=b64encode(note.model_dump_json().encode()).decode())


async def unchecked(*_):
    pass


BREAKAGES = {
    "chat is not encrypted": (recaps, [(Outbox, "_is_secret", lambda *_: False)]),
    "notes are not sealed": (chat, [(NoteSealing, "sealer", lambda *_: None)]),
    "notes are only encoded": (
        chat,
        [
            (NoteSealing, "_seal", only_encoded),
            (NoteSealing, "open", lambda _, note: notes.parse(note.inner_kind, b64decode(note.box))),
        ],
    ),
    "a room gets the seat's state": (
        table_room,
        [(Updates, "_in_clear", lambda _, views, seat, **__: views.state(seat))],
    ),
    "a query gets the seat's state": (
        browser,
        [(Updates, "state", lambda self, table, seat, **_: self._views(table).state(seat))],
    ),
    "updates follow into the lobby": (lobby_room, [(Secrecy, "chat_of", lambda _, contact: contact)]),
    "a refusal is not screened": (browser, [(Secrecy, "screened", lambda _, table, contact, refusal: refusal)]),
    "a forwarded call forgets its room": (lobby_room, [(ForwardedCall, "cannot_be_encrypted", False)]),
    "records go anywhere": (records, [(GameRecords, "_check_route", unchecked)]),
    "reviews go anywhere": (records, [(EveningReview, "_check_route", lambda *_: None)]),
}


@pytest.mark.slow
@pytest.mark.usefixtures("talkative_poker")
@pytest.mark.parametrize(("route", "patches"), BREAKAGES.values(), ids=BREAKAGES)
async def test_the_eavesdropper_finds_the_cards_when_a_guard_is_broken(tmp_path, monkeypatch, route, patches):
    async with evening(tmp_path, sharded=True) as e:
        await e.until_anas_turn()
        assert e.spy.leaks == []
        for breakage in patches:
            monkeypatch.setattr(*breakage)
        await route(e)
        assert e.spy.leaks


async def test_the_eavesdropper_finds_a_pictures_address_and_each_style_in_the_clear(tmp_path):
    async with evening(tmp_path) as e:
        for style in "pieces", "letters", "words", "picture":
            e.stage.sent.clear()
            await e.laptop.says(f"style {style}")
            for stanza in e.stage.sent:
                stanza[:] = stanza.findall("body")
            assert e.spy.leaks, style


@pytest.mark.parametrize("sharded", [False, True], ids=["one arbiter", "shards"])
async def test_cards_go_into_a_room_only_after_the_warning_and_until_the_next_encrypted_message(tmp_path, sharded):
    async with evening(tmp_path, sharded=sharded) as e:
        invited = {stanza.get("to") for stanza in e.stage.sent if stanza.find(f"{{{CONFERENCE}}}x") is not None}
        assert invited == {e.ben.jid}
        await e.joins(e.ana)
        await e.changes()
        [warning] = e.told_in_rooms(e.ana)
        assert ('"encryption off"' in warning.text, e.spy.leaks) == (True, [])
        await e.says_in(e.ana, "encryption off")
        in_order = [*map(readable, e.stage.sent)]
        answer = next(n for n, text in enumerate(in_order) if "Servers can read your cards" in text)
        assert answer < in_order.index(e.spy.leaks[0])
        assert "encrypted_players" not in await e.stage.naming(e.ana.bare)
        await e.ana.says("help")
        leaked = e.spy.leaks
        await e.changes()
        assert e.spy.leaks == leaked


async def test_while_the_lobby_is_away_a_player_may_choose_to_play_on_in_the_clear(tmp_path):
    async with evening(tmp_path, sharded=True) as e:
        await e.stage.freeze(ARBITER)
        *_, line = [stanza for stanza in e.ana.stanzas if "lobby is away" in (stanza.findtext("body") or "")]
        assert e.spy.leaks == []
        assert e.ana_has_read_her_cards(await e.ana.says_in_the_clear("board", line.get("from")))
        await e.stage.launch(ARBITER)
        leaked, read = e.spy.leaks, len(e.ana.bodies)
        await e.ana.says("board")
        await e.changes()
        assert (e.spy.leaks, len(e.ana.bodies) > read) == (leaked, True)


async def test_a_letter_about_a_game_with_secrets_is_encrypted_and_comes_once(any_hall, monkeypatch):
    monkeypatch.setattr(Chess, "open_information", False)
    ana, ben = await encrypting(any_hall, "ana"), await any_hall.person("ben")
    await ana.says(f"challenge {ben.bare} chess 3d white")
    await ben.says("accept")
    page = await any_hall.person("ana", "browser")
    await page.commands("e4", ben.state.jid)
    before = len(ana.bodies)
    await ben.says("e5")
    [letter] = ana.bodies[before:]
    assert ("e5" in letter, ana.in_the_clear, page.state.view["withheld"]) == (True, [], True)


async def test_without_https_an_encrypted_chat_gets_text_in_place_of_pictures(hall):
    ana, ben = await encrypting(hall, "ana"), await hall.person("ben")
    await ana.says(f"challenge {ben.bare} chess 5+3")
    await ben.says("accept")
    told = await ana.says("style picture")
    assert ("cannot encrypt pictures" in told, "/pictures/" in told, "♜" in told) == (True, False, True)
