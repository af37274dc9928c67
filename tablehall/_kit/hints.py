"""Says which step a tester probably meant by a line that is none.

Lines are compared by their words, and a word that few steps have counts for more than one that many have.
"""

import difflib
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""' + "''")  # Word processors curl quotes.
LIST_THEM = '"tablehall script steps" lists them all.'

_VALUES = re.compile(r'"[^"]*"|\d+(?:\.\d+)?')
_NUMBER = r"\d+(?:[.,]\d+)*|one|two|three|four|five|six|seven|eight|nine|ten|twice"
_SMALL_WORDS = re.compile(r"i|a|an|the|my|is|am|are|be|to|of|for|in|at|it|its|that|should|will|must|do|does|get|s")
_GOOD_ENOUGH, _NEARLY_AS_GOOD, _SAME_WORD = 0.45, 0.9, 0.8
_SAYINGS = {
    r"(am not|'m not|not be|is not) (refused|rejected)|(is|be) accepted|succeeds": (
        "Leave it out: a refusal that no step expects fails the bot."
    ),
    r"^i (do not|don't|should not|never) (win|lose|draw)": "Say what does happen: I win, I lose or I draw.",
    r"^(if|unless|while) ": "A script has no conditions. Write a scenario for each case.",
    r"^(given|when|then|and|but) ": "Begin a line with only one of Given, When, Then, And and But.",
}
_REWORDINGS = {
    r"\b(log|sign) ?(in|on)\b|\bconnect\b": "logged in",
    r"\b(log|sign) ?(out|off)\b": "log out",
    r"\bdisconnect\w*": "drop the connection",
    r"\breconnect\w*": "come back",
    r"\b(wait|sleep)( for)?(?= \S+ (sec|min))": "pause",
    r"\b(secs?|minutes?)\b": "seconds",
    r"\b(everyone|everybody|the others)( else)?": "the other bots",
    r"\b(enter|join)(?= the lobby)": "go to",
    r"^i (give up|surrender|concede|quit)( the game)?$": "i resign",
    r"^i play (?=\S+$)": "i move ",
    r"\b(see|receive|get)(?= (an? |the )?(message|notice|\"))( an? | the )?(message|notice)?": "told",
    r"\b(reply|response|output)\b": "answer",
    r"\b(includes?|mentions?)\b|(?<=answer )(says|is)": "contains",
    r"\b(error|refusal)( message)? (says|contains|is)": "refused with",
    r"\b(rejected|denied|error|fails?)\b": "refused",
    r"\b(won|winner)\b": "win",
    r"\b(lost|loser)\b": "lose",
    r"(?<=accept|ecline) (the|a) (draw|rematch|takeback)( offer)?": " the offer",
    r"\bsit down\b|\b(take a seat|join (the|a) table)$": 'sit at the table of ""',
    r".*\b(drawn|is a draw|in a draw)$": "i draw",
    r"\b(begins?|started)\b": "starts",
    r"\b(is over|finishes|ended)\b": "ends",
    r"\b(come|finish|place|am)( in)? (first|second|third|last|\d+(st|nd|rd|th))( place)?": "finish in place 1",
    r"\bwin the tournament": "finish in place 1",
    r"\b(create|organi[sz]e|host|make)(?= \w+ tournament)": "hold",
    r"\b(enter|register for)(?= \w+ tournament)": "join",
    r"\bcancell?ed\b": "called off",
    r"\b(computer|engine)\b": "house",
    r"\b(look|search) for\b": "seek",
    r"\b(spectate|observe)\b": "watch",
    r"\b(shove|all-in)\b": "go all in",
    r"\bstack (is|has)( \w+)*": "have 1 chips at the table",
    r"\b(balance|wallet) (is|has|holds)( \w+)*": "have 1 chips",
    r".*\b(silence|silent|quiet)\b.*": "nothing happens for 1 seconds",
    r"\b(nobody|no one) (says|talks|speaks)( anything)?": "hear nothing",
    r"\bno (messages?|notices?)": "told nothing",
    r"\b(do (this|that|it)|again|loop)\b": "repeat the last step",
    r"n't\b": " not",
}
"""What testers write, and the words of the steps for it."""


def likeness(text: str, example: str) -> float:
    """How alike two lines are letter by letter, from 0 to 1, whatever the values in either."""
    return difflib.SequenceMatcher(None, _shape(text), _shape(example)).ratio()


def advise(text: str, examples: Sequence[str]) -> str:
    """What to write in place of a line that is no step. `examples` has one for each step."""
    plain = " ".join(text.translate(STRAIGHT_QUOTES).lower().split()).rstrip(".!")
    if plain.count('"') % 2:
        return "A quotation mark is missing."
    unquoted = re.sub('"[^"]*"', '""', plain)
    if said := next((advice for words, advice in _SAYINGS.items() if re.search(words, unquoted)), None):
        return f"There is no step like this. {said}"
    if not (nearest := _nearest(unquoted, examples)):
        return f"There is no step like this. {LIST_THEM}"
    how = ""
    if '"' in nearest[0] and '"' not in plain:
        how = " Mind the double quotes."
    elif re.search(r"\d", _without_quotes(nearest[0])) and not re.search(r"\d", unquoted):
        how = " It needs a number, in digits."
    elif re.search(r"\d[.,]\d", unquoted):
        how = " Write a count as 10000, and a fraction as 0.5."
    elif _shape(plain) == _shape(nearest[0]):
        how = " Mind the capitals, and end with no full stop."
    return f"There is no step like this.{how} The nearest is: " + "  Or: ".join(nearest)


def _nearest(text: str, examples: Sequence[str]) -> list[str]:
    """The example that is most like the text, and the next if it is nearly as like. Empty if none is like it."""
    words = {example: _words(_reworded(example.lower())) for example in examples}
    uses = Counter(word for own in words.values() for word in own)
    reworded = _reworded(text)
    theirs = {_respelt(word, uses) for word in _words(reworded)}

    def weight(some: Iterable[str]) -> float:
        return sum(math.log(len(examples) / uses.get(word, len(examples) ** 0.7)) for word in some)

    def score(example: str) -> float:
        own = words[example]
        shared = 2 * weight(own & theirs) / (weight(own) + weight(theirs) or 1)
        return 0.8 * shared + 0.2 * likeness(reworded, example)

    scores = {example: score(example) for example in examples}
    best = sorted(examples, key=lambda example: -scores[example])[:2]
    return [one for one in best if scores[one] >= max(_GOOD_ENOUGH, _NEARLY_AS_GOOD * scores[best[0]])]


def _reworded(text: str) -> str:
    for theirs, ours in _REWORDINGS.items():
        text = re.sub(theirs, ours, text)
    return text


def _words(text: str) -> set[str]:
    """The words that tell a line from others, with "0" for any number and a quotation mark for any quoted value."""
    found = re.findall(rf'(?:{_NUMBER})\b|\w+|"', _without_quotes(text))
    telling = (word for word in found if not _SMALL_WORDS.fullmatch(word))
    return {"0" if re.fullmatch(_NUMBER, word) else re.sub(r"(?<=...)s$", "", word) for word in telling}


def _respelt(word: str, known: Iterable[str]) -> str:
    return next(iter(difflib.get_close_matches(word, list(known), 1, _SAME_WORD)), word)


def _without_quotes(text: str) -> str:
    return re.sub('"[^"]*"', '"', text)


def _shape(text: str) -> str:
    """A step's text with its values blanked out."""
    return _VALUES.sub("_", text.translate(STRAIGHT_QUOTES).lower())
