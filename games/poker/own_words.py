"""The words of poker that people can type in their own language. A prompt shows the first form of each."""

from tablehall import Glossary, Text

_VERBS = (
    # Translators: Gives up the hand. Mark "I fold" with "!". List no word that some players use for "check".
    Text.in_context("typed in poker", "fold"),
    # Translators: Stays in without betting. Mark "I check" with "!". List no word that some players use for "fold".
    Text.in_context("typed in poker", "check"),
    # Translators: Matches the bet. Mark "I call" with "!".
    Text.in_context("typed in poker", "call"),
    # Translators: An amount follows or goes before. Mark "I bet" with "!".
    Text.in_context("typed in poker", "bet"),
    # Translators: Without its "to", which is a word of its own. Mark "I raise" with "!".
    Text.in_context("typed in poker", "raise"),
    # Translators: Bets all one's chips. Mark "I am all in" with "!".
    Text.in_context("typed in poker", "all in"),
    # Translators: Pays the forced bet in stud.
    Text.in_context("typed in poker", "bring-in"),
    # Translators: Raises the bring-in to a full bet, in stud.
    Text.in_context("typed in poker", "complete"),
    # Translators: Takes no cards, in a draw game.
    Text.in_context("typed in poker", "pat"),
    # Translators: Changes cards in a draw game. Their positions follow: "discard 1 4".
    Text.in_context("typed in poker", "discard"),
    # Translators: Shows one's cards after the hand.
    Text.in_context("typed in poker", "show"),
    # Translators: Ahead of one's turn: checks if that is possible, and otherwise folds.
    Text.in_context("typed in poker", "check/fold"),
    # Translators: Ahead of one's turn: calls whatever is bet.
    Text.in_context("typed in poker", "call any"),
)
_OTHERS = (
    # Translators: As in "raise to 30", where 30 is the total.
    Text.in_context("typed in poker", "to"),
    # Translators: As in "raise by 10", where 10 is added to the bet.
    Text.in_context("typed in poker", "by"),
    # Translators: A bet of the whole pot. Also list it with its article.
    Text.in_context("typed in poker", "pot"),
    # Translators: A bet of half the pot.
    Text.in_context("typed in poker", "half pot"),
    # Translators: As in "raise the minimum".
    Text.in_context("typed in poker", "min"),
    # Translators: After an amount.
    Text.in_context("typed in poker", "chips"),
    # Translators: After an amount.
    Text.in_context("typed in poker", "big blinds"),
    # Translators: As in "discard all". List no form of "all in" here.
    Text.in_context("typed in poker", "all"),
)
ACTIONS = Glossary(_VERBS, _OTHERS)
OPTIONS = (
    # Translators: The game's name. Also list it as it follows "play": "au poker", "al póker".
    Text.in_context("typed", "poker"),
    # Translators: A poker table with less time to act. Its forms must differ from those of "rapid".
    Text.in_context("typed", "fast"),
    # Translators: This and the next seven choose how the house plays poker: "play poker easy loose".
    Text.in_context("typed", "easy"),
    Text.in_context("typed", "medium"),
    Text.in_context("typed", "hard"),
    Text.in_context("typed", "tight"),
    Text.in_context("typed", "loose"),
    Text.in_context("typed", "passive"),
    Text.in_context("typed", "aggressive"),
    Text.in_context("typed", "mixed"),
)
AS_TYPED: dict[str, Text] = {verb: verb for verb in _VERBS}
"""For an English action, the text that shows each reader what to type for it."""
