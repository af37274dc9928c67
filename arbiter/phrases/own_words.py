"""The hall's words that people can type in their own language. Each catalogue lists its forms for them."""

import re
from functools import cache
from gettext import NullTranslations

from tablehall import Glossary, Text, game_names, load_game

_COMMANDS = (
    # Translators: Asks what can be typed. A command or a game may follow.
    Text.in_context("typed", "help"),
    # Translators: Shows the chess board or the poker table again.
    Text.in_context("typed", "board"),
    # Translators: Lists the moves of this game.
    Text.in_context("typed", "moves"),
    # Translators: Gives up the game, at once. List no form that someone might type without meaning that.
    Text.in_context("typed", "resign"),
    # Translators: Offers a draw in chess. List the noun first, as "accept" takes it too. Add "I offer a draw".
    Text.in_context("typed", "draw"),
    # Translators: Asks to take back a move. List the noun first, since "accept" and "decline" take it too.
    Text.in_context("typed", "takeback"),
    # Translators: Offers another game. List the noun first, since "accept" and "decline" take it too.
    Text.in_context("typed", "rematch"),
    # Translators: Takes a challenge or an offer. Also list "I accept" and "accepted".
    Text.in_context("typed", "accept"),
    # Translators: Turns down a challenge or an offer. Also list "I decline" and "declined".
    Text.in_context("typed", "decline"),
    # Translators: Claims a draw by the rules, or the game of an opponent who has left.
    Text.in_context("typed", "claim"),
    # Translators: Calls off a game that has hardly begun. Its forms must differ from those of "cancel".
    Text.in_context("typed", "abort"),
    # Translators: Starts a game against the house: "play chess". Also list "I play", for "I play e4".
    Text.in_context("typed", "play"),
    # Translators: Challenges someone: "challenge ben chess". Include any preposition ("retar a"). Add the noun.
    Text.in_context("typed", "challenge"),
    # Translators: Looks for an opponent: "seek chess". Also list "I am looking for", and the noun.
    Text.in_context("typed", "seek"),
    # Translators: Withdraws one's own challenge or seek.
    Text.in_context("typed", "cancel"),
    # Translators: Takes back a poker action that was typed ahead of one's turn.
    Text.in_context("typed", "cancel action"),
    # Translators: Opens a table: "open poker".
    Text.in_context("typed", "open"),
    # Translators: Takes a seat at a table.
    Text.in_context("typed", "sit"),
    # Translators: Watches someone's game. No form may also mean "call" in poker.
    Text.in_context("typed", "watch"),
    # Translators: Leaves the table. No form may also mean "fold" or "resign".
    Text.in_context("typed", "stand"),
    # Translators: Skips poker hands, but keeps the seat.
    Text.in_context("typed", "sit out"),
    # Translators: Is dealt in again, after sitting out. Also list "I am back".
    Text.in_context("typed", "back"),
    # Translators: Buys more chips at a poker table.
    Text.in_context("typed", "rebuy"),
    # Translators: Enters a tournament. Its name may follow, so also list the verb with its preposition.
    Text.in_context("typed", "join"),
    # Translators: Leaves a tournament. No form may also mean "fold" or "resign".
    Text.in_context("typed", "withdraw"),
    # Translators: Shows a tournament's standings.
    Text.in_context("typed", "standings"),
    # Translators: Shows who plays whom in a tournament's round.
    Text.in_context("typed", "pairings"),
    # Translators: Lists the tournaments.
    Text.in_context("typed", "tournaments"),
    # Translators: Lists one's own games. Also list "my games".
    Text.in_context("typed", "games"),
    # Translators: Lists all tables.
    Text.in_context("typed", "tables"),
    # Translators: Lists who is online. Also list "who is online".
    Text.in_context("typed", "who"),
    # Translators: Shows a player's ratings.
    Text.in_context("typed", "rating"),
    # Translators: Lists a player's finished games.
    Text.in_context("typed", "history"),
    # Translators: Shows what went well and badly in a finished game. List the noun first.
    Text.in_context("typed", "review"),
    # Translators: Shows the club's rules.
    Text.in_context("typed", "rules"),
    # Translators: Shows or sets one's language: "language en".
    Text.in_context("typed", "language"),
)
_OTHERS = (
    # Translators: Answers a question or an offer. It never counts in a room.
    Text.in_context("typed", "no"),
    # Translators: As in "help all".
    Text.in_context("typed", "all"),
    # Translators: As in "help variants".
    Text.in_context("typed", "variants"),
    # Translators: As in "play chess against ben".
    Text.in_context("typed", "against"),
    # Translators: As in "play chess with ben", and "with White".
    Text.in_context("typed", "with"),
    # Translators: The indefinite article in all its forms, as in "play a game".
    Text.in_context("typed", "a"),
    # Translators: The definite article in all its forms, as in "accept the draw".
    Text.in_context("typed", "the"),
    # Translators: As in "a game of chess". Also list it with the "of" that follows it.
    Text.in_context("typed", "game"),
    # Translators: The hall's own bots, as in "play against the computer". List it with and without its article.
    Text.in_context("typed", "the house"),
    # Translators: After a number, for a clock. List the singular too.
    Text.in_context("typed", "minutes"),
    # Translators: After a number, for the time per move. List the singular too.
    Text.in_context("typed", "days"),
    # Translators: A game that changes ratings. List each gender.
    Text.in_context("typed", "rated"),
    # Translators: A game that does not change ratings. List each gender.
    Text.in_context("typed", "casual"),
    # Translators: A table that is not listed. List each gender.
    Text.in_context("typed", "private"),
    # Translators: The speed of a game.
    Text.in_context("typed", "blitz"),
    # Translators: The speed of a chess game, between blitz and classical.
    Text.in_context("typed", "rapid"),
    # Translators: The slowest speed of a live game.
    Text.in_context("typed", "classical"),
    # Translators: The speed of a game with days for each move.
    Text.in_context("typed", "correspondence"),
)
_POLITE = (
    # Translators: Answers a question or an offer. Also list "okay", "agreed" and "gladly". It never counts in a room.
    Text.in_context("typed", "yes"),
    # Translators: Before or after any other words.
    Text.in_context("typed", "please"),
    # Translators: Before or after any other words, as in "no thanks".
    Text.in_context("typed", "thanks"),
    # Translators: Before a verb, as in "I want to play chess". Also list "I would like to".
    Text.in_context("typed", "i want to"),
)
# Thousands as other languages write them. After a slash, as in "5/10 500", a plain space parts two options.
_GROUPED = re.compile(r"(?<![\w.,+])\d{1,3}(?:[.\xa0\u202f]\d{3})+(?![\w.,])|(?<!\S)\d{1,3}(?: \d{3})+(?!\S)")

TAKE_TRANSLATED_WORDS = frozenset({*_COMMANDS, "stakes", "top"})
"""The commands whose last words may be translated. Those of others, such as `say`, are the player's own text."""


@cache
def glossary() -> Glossary:
    """The hall's words, and the names and options of the installed games."""
    options = [word for name in game_names() for word in load_game(name).option_words]
    return Glossary(_COMMANDS, (*_OTHERS, *options), _POLITE)


@cache
def _by_english() -> dict[str, Text]:
    options = (word for name in game_names() for word in load_game(name).option_words)
    return {word: word for word in (*_COMMANDS, *options)}


def as_typed(*words: str) -> Text:
    """A command and its options, such as "play" and "chess", in the words that each reader can type for them."""
    return Text.joined(" ", (_by_english().get(word, word) for word in words))


def in_english(message: str, language: NullTranslations | None, *, in_room: bool = False) -> list[str]:
    """What a message may be in English, the likeliest first. Nothing if it has no word of that language."""
    if language is None or (in_room and message[:1].isdigit()):  # "3 games" is talk, and not a page of `games`.
        return []
    ungrouped = _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), message)
    readings = [*glossary().readings(ungrouped, language, in_room=in_room), ungrouped]
    if ungrouped != message:  # "level 3 960" is two numbers.
        readings += glossary().readings(message, language, in_room=in_room)
    return [reading for reading in readings if reading != message]
