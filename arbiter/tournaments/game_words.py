"""Reads the game among a tournament's options, such as "chess 5+3 rated", and checks that it suits the format."""

import re
from dataclasses import replace

from arbiter.phrases.phrasebook import phrasebook_of
from arbiter.phrases.spoken_terms import has_clock, title_of
from arbiter.table.terms import OWN_CHIPS, Terms, games_on_offer, read_terms, read_terms_for_two
from arbiter.table.variants import named_variant
from arbiter.tournaments.format_words import FORMAT_WORDS
from arbiter.tournaments.option_words import OptionWords
from arbiter.tournaments.plan import IN_ROUNDS, FormatName
from components.runtime.titles import game_name
from tablehall import Refusal, Text, game_names
from tablehall.wire.text import without_advice

_OPTION_EXAMPLES = {
    "break": "break 30",
    "at": "at 19:30",
    "on": "on friday at 19:30",
    "in": "in 10 minutes",
    "every": "every friday at 19:30",
    "club": "club kings",
    "zone": "zone Europe/Berlin",
}


def take_terms(words: OptionWords, format: FormatName, old: Terms | None) -> Terms:
    """Reads the words that the other options have left. In an edit, `old` gives whatever they do not name."""
    privacy = words.take("private|public", example="private")
    rating = words.take("rated|casual|unrated")
    if words.has(OWN_CHIPS):
        raise words.wrong(Text("Only a home game has \"own chips\". A tournament's fees and prizes are the wallets'."))
    game = words.take("|".join(map(re.escape, game_names())))
    words.has("tournament|starts?|starting|with|and|of|for|a|an")
    for word, example in _OPTION_EXAMPLES.items():
        if words.mentions(f"(?<!moves ){word}") and (word != "break" or format in IN_ROUNDS):
            unread = " ".join((word, *words.after(word)[:2]))
            raise words.wrong(Text('"{words}" is not an option that is known here.', words=unread), example)
    if game:
        terms = _game(words, _in_figures(game, words.rest), format)
    elif old and not words.rest:
        terms = old
    elif not old and (variant := named_variant(words.rest)):
        terms = _game(words, " ".join(variant), format)
    elif not old and has_clock(usual := _in_figures(games_on_offer()[0], words.rest)) and title_of(usual):
        terms = _game(words, usual, format)
    elif old:
        text = Text('"{words}" is no option. To change the game or its clock, name the game too.', words=words.rest)
        raise words.wrong(text, old.game if format == "freezeout" else old.rules.example)
    else:
        raise words.wrong(Text("Name one of the games here: {games}.", games=", ".join(game_names())))
    rated = rating == "rated" if rating else old is not None and old.rated
    if rated and (terms.deals_on or not terms.format.rateable):
        raise words.wrong(Text("Games of {title} cannot be rated.", title=terms.format.title), "casual" if old else "")
    return replace(terms, rated=rated, private=privacy == "private" if privacy else old is not None and old.private)


def _in_figures(game: str, options: str) -> str:
    """A game and its options. A spoken clock, such as "10 minutes", is put as the manual writes it."""
    written, spoken = f"{game} {options}", " ".join((game, *phrasebook_of("en").terms(options)))
    return spoken if has_clock(spoken) and not title_of(written) and title_of(spoken) else written


def _game(words: OptionWords, text: str, format: FormatName) -> Terms:
    """The terms of the games, if they suit the format."""
    try:
        game, *options = text.split()
        terms = read_terms(game if format == "freezeout" else text)  # A cash table's limits are not a freezeout's.
        if format == "freezeout" and terms.deals_on:
            terms = Terms(terms.game, terms.rules.configure_freezeout(options), "freezeout")
        if not terms.deals_on and terms.format.seats != 2:
            terms = read_terms_for_two(text)
    except Refusal as refusal:
        raise words.wrong(Text.joined("", [without_advice(refusal.text) or refusal.text])) from None
    if format == "freezeout":
        if terms.format.stack is None or not terms.deals_on:
            raise words.wrong(
                Text("A freezeout is for a game with chips, and {game} has none.", game=game_name(terms.game))
            )
    elif terms.deals_on:
        words.stem = words.stem if words.filler else f"tournament {FORMAT_WORDS['freezeout'].example}"
        raise words.wrong(
            Text("The tournament for {game}, which is played with chips, is a freezeout.", game=game_name(terms.game))
        )
    elif terms.format.seats != 2:
        raise words.wrong(Text("This format is for a game with two seats."))
    elif terms.side is not None:
        raise words.wrong(Text("The pairings say who has which side, so leave that out."))
    elif terms.format.clock is None:
        raise words.wrong(Text("A tournament's games need a clock, so that nobody can hold it up."))
    elif format == "arena" and terms.correspondence:
        raise words.wrong(Text("An arena's games are played on the spot, so they cannot have days for a move."))
    return terms
