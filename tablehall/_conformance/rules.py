"""The rules that every game must keep, each with what its author should do about a breach."""

from enum import Enum


class Rule(Enum):
    RAISES = (
        "A game raises nothing but a Refusal, and that only for a player's words",
        "Mend the line that is named. The hall freezes a table at its third exception.",
    )
    NAME = (
        "A game's name is its entry point's, and its example can be typed",
        'Give `name` the entry point\'s word, in lower case, and `example` that word and some options: "nim 15".',
    )
    OPTIONS = (
        "`configure` gives the table that was asked for, or refuses",
        "Raise a Refusal for words that you do not know, and for a number of `seats` that cannot play.",
    )
    JSON = (
        "Options, setups and views are plain JSON",
        "Use lists for tuples and sets, dicts for objects, and strings as keys.",
    )
    TRANSLATABLE = (
        "`translatable_view` equals `view`",
        "Put a Text in the place of a string that reads the same, and change nothing else. It could tell a secret.",
    )
    HALL_KEYS = (
        "A view leaves the hall's own keys alone",
        "Rename the key. The hall writes its own value over it, so players would never get yours.",
    )
    EMPTY_TABLE = (
        "A table can be shown before its first deal",
        "Override `empty_view` to return every key that `text` reads.",
    )
    DEAL = (
        "`deal` gives a full table a game, and takes all chance from its `random`",
        "Use the argument `random`, not the module, the clock or `secrets`, and leave the other arguments unchanged.",
    )
    REPLAY = (
        "A setup and its actions always replay to the same game",
        "Draw all chance in `deal`. Copy what you take from the setup and what you put in a view, if it changes later.",
    )
    STATELESS = (
        "Text, prompts, legal actions and pictures come from the view alone",
        "Keep nothing on the Game or in a global. One Game serves all tables, so secrets would cross between them.",
    )
    TURN = (
        "`turn` holds the seats that must act, until there is an outcome",
        "Return a tuple of seats that are in play, and () once `outcome` is set, by you or by the hall.",
    )
    ENDS = (
        "A game ends",
        "Add a rule that ends a game which makes no progress. The hall would call this one off.",
    )
    LEGAL = (
        "Each legal action is recognised, and read as an action that reads as itself",
        "Make `Game.legal`, `Game.recognises` and `Position.read` agree, and list at least one action on each turn.",
    )
    REFUSAL = (
        "Words that are no action are refused",
        "Have `recognises` return False for talk, and `read` raise a Refusal that says what to type.",
    )
    ASKING = (
        "Only `apply` changes a position",
        "Move the change into `apply`. The hall calls the other methods at any time, and a replay does not call them.",
    )
    ASIDE = (
        "An action that needs no turn changes neither the turn nor the outcome",
        "Have `read` take this action in place of `aside`, or leave the turn as it is.",
    )
    COPY = (
        "A copy plays on as its original would, and leaves that alone",
        "Copy every list and dict that `apply` changes, or delete your `copy` to get the default.",
    )
    OUTCOME = (
        "An outcome has a score for each seat, and a fixed reason",
        "Score 1, 0.5 or 0, or chips that add up to 0 and that each seat has. Put no name or number into the reason.",
    )
    DROPPING_OUT = (
        "A seat that is out stays out, and has no more turns",
        "Add the seat to the end of `seats_out`, and pass it over in `turn`, also when it leaves on another's turn.",
    )
    PLACES = (
        "Places follow the scores and the order in which seats went out",
        "Give each seat 1 more than the number of seats ahead of it, as in (1, 1, 3), or leave `places` empty.",
    )
    WORDS = (
        "What players read is text, and a picture is a PNG file",
        "Return a string from `text` and `prompt`, a list of strings from `news`, and bytes from `picture`.",
    )
    AUDIT = (
        "An honest deal passes the game's own `audit`",
        "Mend the proof in the view, or the audit. Bots would report this table for cheating.",
    )
    OPEN = (
        "A game with `open_information` hides nothing",
        "Set `open_information` to False. With it, the hall sends anyone the actions as they are played.",
    )
    SECRET_IN_VIEW = (
        "No view holds what its reader may not know",
        "Build each view from nothing, with only what its reader may know: bots and browsers get all of it. If the "
        "rules do show this, say it in `news` or in every style of `text`, and drop it from `secrets` by then.",
    )
    SECRET_IN_NEWS = (
        "The news and the stage tell no secret",
        "Everyone reads them, so leave this out until it is shown. If the rules do show it now, put it in the views as "
        "well, since bots get only those, and drop it from `secrets`.",
    )
    SECRET_IN_REFUSAL = (
        "The answer to a player's words depends only on what that player may know",
        "Decide and word it from what is in that seat's view. A refusal costs nothing, so a player can probe with it.",
    )
    SECRET_IN_RECORD = (
        "A record holds no secret but its reader's",
        "Write only what the reader's views have shown, not the setup or the bare steps. If the rules show all at the "
        "end, put it in the last views too.",
    )

    def __init__(self, statement: str, advice: str) -> None:
        self.statement, self.advice = statement, advice


class Broken(Exception):
    """A game has broken a rule. The message says how."""

    def __init__(self, rule: Rule, how: str) -> None:
        super().__init__(how)
        self.rule = rule
