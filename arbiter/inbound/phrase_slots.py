"""The slots that a phrase may have. Each turns what was typed in it into the manual's words, or None if it cannot."""

import re
from dataclasses import dataclass

from arbiter.clubs.register import ClubRegister
from arbiter.commands.catalogue import Catalogue
from arbiter.commands.parameters import ACCOUNT, TABLE, TABLE_OR_PLAYER, read_table
from arbiter.commands.tournaments.tournament_choice import WHICHEVER, Purpose, TournamentChoice, one_called
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.inbound.short_names import ShortNames
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.outbound.addresses import Addresses
from arbiter.phrases import spoken_terms
from arbiter.phrases.phrasebook import Phrasebook
from arbiter.table import AnyTable, ids
from arbiter.table.variants import named_variant
from arbiter.tournaments import ids as tournament_ids
from arbiter.tournaments.format_words import FORMAT_WORDS
from tablehall import game_names
from tablehall.wire.clocks import SPEEDS


@dataclass(eq=False)
class PhraseSlots:
    """A slot is the public method of its name. It may raise `NotLookedUp`."""

    phrasebook: Phrasebook
    addresses: Addresses
    tables: TableIndex
    current: CurrentTables
    challenges: Challenges
    topology: Topology
    catalogue: Catalogue
    names: ShortNames
    club_register: ClubRegister
    tournament_choice: TournamentChoice

    def name(self, call: Call, word: str) -> str | None:
        """Any word that can be a short name, an address or an id."""
        return None if word.lower() in self.phrasebook.not_names else word

    def known(self, call: Call, word: str) -> str | None:
        """An address, or a short name that stands for someone."""
        return word if ACCOUNT.takes(word) or self.names.find(call, word, ACCOUNT).addresses else None

    def command(self, call: Call, word: str) -> str | None:
        """A command's name."""
        return found[0].name if (found := self.catalogue.everyones.find(word)) else None

    def move(self, call: Call, words: str) -> str | None:
        """An action at one of the caller's tables."""
        return words if any(call.is_action_at(table, words) for table in self.tables.of(call.player)) else None

    def mine(self, call: Call, words: str) -> str | None:
        """A sort of table, such as "daily" or "poker", of which the caller has exactly one open. It gives the id."""
        sort = self.phrasebook.sort(words)
        fitting = [table for table in self.tables.open_of(call.player) if sort in self._sorts_of(call, table)]
        return fitting[0].id if len(fitting) == 1 else None

    def sort(self, call: Call, words: str) -> str | None:
        """A sort of table, whoever sits at it."""
        sort = self.phrasebook.sort(words)
        return sort if sort in (*game_names(), *SPEEDS, "cash", "sit-and-go") else None

    def n(self, call: Call, word: str) -> str | None:
        """A number."""
        return word

    def game_name(self, call: Call, word: str) -> str | None:
        """An installed game's name, or nothing."""
        return word.lower()

    def variant(self, call: Call, words: str) -> str | None:
        """A variant's name, with or without its game's. It gives both."""
        return " ".join(variant) if (variant := named_variant(words)) else None

    def variant_word(self, call: Call, words: str) -> str | None:
        """As `variant`, but it gives the variant's one word alone."""
        return variant.word if (variant := named_variant(words)) else None

    def speed(self, call: Call, word: str) -> str | None:
        """A speed's name, or nothing."""
        return word.lower()

    def game(self, call: Call, words: str) -> str | None:
        """A game's terms, or nothing for the usual game."""
        return spoken_terms.in_order(self.phrasebook.terms(words))

    def named_game(self, call: Call, words: str) -> str | None:
        """Terms that name their game or are a variant's name, and can be played."""
        is_named = any(word in game_names() for word in words.lower().split())
        return self._playable(call, words) if is_named else self.variant(call, words)

    def timed(self, call: Call, words: str) -> str | None:
        """Terms that give a clock or a speed, and can be played."""
        return self._playable(call, words) if spoken_terms.has_clock(" ".join(self.phrasebook.terms(words))) else None

    def challenged(self, call: Call, words: str) -> str | None:
        """The name of the game to which the caller has been challenged, or nothing. It gives what `accept` needs."""
        games = {sent.terms.game for sent in self.challenges.sent_to(call.player)}
        named = " ".join(self.phrasebook.terms(words)).lower()
        return "challenge" if games and (not named or games == {named}) else None

    def id(self, call: Call, word: str) -> str | None:
        """A table's id, address or link."""
        if not TABLE.takes(word) or ("@" in word and not self.addresses.is_ours(word.removesuffix("?join"))):
            return None
        return read_table(word) if ids.is_id(read_table(word)) else None

    def place(self, call: Call, word: str) -> str | None:
        """An id, a link or a person to join. It gives the whole command."""
        if (id := self.id(call, word)) and self.names.is_id_in_use(call, id):
            return self._way_in(call, id, wants_a_seat=True)
        people = [word.lower()] if ACCOUNT.takes(word) else self.names.find(call, word, TABLE_OR_PLAYER).addresses
        if not (id or people):
            return None
        has_challenged = any(sent.sender in people for sent in self.challenges.sent_to(call.player))
        may_be_a_seek = id and not self.topology.is_lobby
        return f"{'accept' if has_challenged or may_be_a_seek else 'sit'} {id or word}"

    def pasted(self, call: Call, word: str) -> str | None:
        """An id or a link with no verb. It gives the whole command, and takes a seat only before play has begun."""
        if (id := self.id(call, word)) is None:
            return None
        return self._way_in(call, id, wants_a_seat=False) if self.names.is_id_in_use(call, id) else f"watch {id}"

    def tournament_id(self, call: Call, word: str) -> str | None:
        """A tournament's id or link. It gives the id."""
        return tournament_ids.id_in(word)

    def tournament(self, call: Call, words: str) -> str | None:
        """A tournament's id, link or name. It gives the id."""
        if id := tournament_ids.id_in(words):
            return id
        return found.id if (found := self.tournament_choice.called(call.player, words)) else None

    def finished(self, call: Call, words: str) -> str | None:
        """The name of a finished tournament of the caller's. It gives the id."""
        return self.names.finished_tournament(call, words)

    def club(self, call: Call, word: str) -> str | None:
        """The name of a club that is not closed."""
        return found.name if (found := self.club_register.get(word.lower())) and found.closed_at is None else None

    def directed(self, call: Call, words: str) -> str | None:
        """The name of a tournament that the caller directs. It gives the id."""
        return found.id if (found := one_called(words, self.tournament_choice.directed_by(call.player))) else None

    def options(self, call: Call, words: str) -> str | None:
        """A new tournament's words, which name a format."""
        return words if any(re.search(rf"(?i)\b(?:{one.pattern})\b", words) for one in FORMAT_WORDS.values()) else None

    def in_tournament(self, call: Call, _: str) -> str | None:
        """No words. It stands for a tournament of the caller's."""
        return WHICHEVER if self.tournament_choice.own(call.player) else None

    def to_leave(self, call: Call, _: str) -> str | None:
        """No words. It stands for a tournament that the caller is in, unless they may mean a table."""
        return None if self.tables.open_of(call.player) else self._implied(call, "withdraw")

    def to_return(self, call: Call, _: str) -> str | None:
        """No words. It gives the id of the tournament that the caller has left, unless they are at a table."""
        left = self.tournament_choice.left_by(call.player)
        return left[0].id if len(left) == 1 and not self.tables.open_of(call.player) else None

    def to_join(self, call: Call, _: str) -> str | None:
        """No words. It stands for a tournament that the caller could join, unless they may mean a table."""
        return None if call.is_reply and not self._quoted_tournament(call) else self._implied(call, "join")

    def on_offer(self, call: Call, words: str) -> str | None:
        """As `to_join`, for words that are a "yes" if a challenge, an offer or a table may be meant."""
        tables = self.tables.of(call.player)
        is_asked = self.challenges.sent_to(call.player) or any(one.offer_to(one.seat_of(call.player)) for one in tables)
        return None if is_asked or self.tables.open_of(call.player) else self.to_join(call, words)

    def at_home(self, call: Call, _: str) -> str | None:
        """No words. It keeps a phrase for those who sit at a home game, since "pause" may be for a tournament too."""
        return "" if any(table.state.night for table in self.tables.open_of(call.player)) else None

    def to_direct(self, call: Call, _: str) -> str | None:
        """No words. It gives the id of the caller's own tournament, if they have just one or just one being played."""
        theirs = self.tournament_choice.directed_by(call.player)
        theirs = [one for one in theirs if one.status == "playing"] or theirs
        return theirs[0].id if len(theirs) == 1 else None

    def to_continue(self, call: Call, _: str) -> str | None:
        """No words. It stands for a tournament of the caller's that is being played, and never for next week's."""
        playing = [one.id for one in self.tournament_choice.directed_by(call.player) if one.status == "playing"]
        return WHICHEVER if len(playing) > 1 else next(iter(playing), None)

    def next_round(self, call: Call, word: str) -> str | None:
        """The number of the round that comes next in one tournament of the caller's. It gives the id."""
        theirs = (one for one in self.tournament_choice.directed_by(call.player) if str(one.round + 1) == word)
        fitting = [one for one in theirs if one in self.tournament_choice.likely(call.player, "start")]
        return fitting[0].id if len(fitting) == 1 else None

    def to_start(self, call: Call, _: str) -> str | None:
        """No words. It stands for a tournament that the caller could start."""
        return self._implied(call, "start")

    def _implied(self, call: Call, purpose: Purpose) -> str | None:
        """In a room the word may be talk, unless that is the tournament's own."""
        if id := tournament_ids.of_room(call.room) or self._quoted_tournament(call):
            return id
        is_meant = not (call.room or call.table) and self.tournament_choice.likely(call.player, purpose)
        return WHICHEVER if is_meant else None

    def _quoted_tournament(self, call: Call) -> str | None:
        quoted = {*filter(tournament_ids.is_id, (call.replies_to, *call.quoted_words))}
        return quoted.pop() if len(quoted) == 1 else None

    def _sorts_of(self, call: Call, table: AnyTable) -> set[str]:
        terms = table.terms
        sorts = {terms.game, *(terms.variant or ()), terms.kind if terms.deals_on else terms.speed}
        if not terms.correspondence:
            sorts = sorts - {"correspondence"} | {"live"}  # An untimed game is only rated as correspondence.
        return sorts if table.id == self.current.id(call.player) else sorts | {"other"}

    def _playable(self, call: Call, words: str) -> str | None:
        return terms if (terms := self.game(call, words)) and spoken_terms.title_of(terms) else None

    def _way_in(self, call: Call, id: str, *, wants_a_seat: bool) -> str:
        if (table := self.tables.get(id)) is None:
            return f"accept {id}"
        if call.player in table.seated:
            return f"board {id}"
        return f"sit {id}" if table.has_room and (wants_a_seat or table.status == "waiting") else f"watch {id}"
