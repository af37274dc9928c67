"""Snippets about clubs. Each is one command to the arbiter and its answer."""

from tablehall._kit.snippet import Snippet
from tablehall._kit.snippets.commands import one_command


def _command(pattern: str, command: str, second: str = "") -> Snippet:
    """The `command` takes the pattern's values by number. Its example is for the club "kings", with `second` after."""
    example = pattern.replace("{who}", '"Black"').replace("{string}", '"kings"', 1).replace("{string}", f'"{second}"')
    return one_command(pattern, example, command.partition(" {")[0], command.format)


CLUBS = [
    _command("I list the clubs", "clubs"),
    _command("I list my clubs", "my clubs"),
    _command("I found the club {string}", "club new {0}"),
    _command("I join the club {string}", "club join {0}"),
    _command("I leave the club {string}", "club leave {0}"),
    _command("I look at the club {string}", "club {0}"),
    _command("I list the tournaments of the club {string}", "club tournaments {0}"),
    _command("I ask for the season of the club {string}", "club season {0}"),
    _command("I describe the club {string} as {string}", "club describe {0} {1}", "We meet on Fridays."),
    _command("I set the admission to the club {string} to {string}", "club admission {0} {1}", "approval"),
    _command("I ask for the link of the club {string}", "club link {0}"),
    _command("I list the requests to join the club {string}", "club requests {0}"),
    _command("I approve {who} for the club {string}", "club approve {1} {0}"),
    _command("I decline {who} for the club {string}", "club decline {1} {0}"),
    _command("I remove {who} from the club {string}", "club remove {1} {0}"),
    _command("I promote {who} in the club {string}", "club promote {1} {0}"),
    _command("I demote {who} in the club {string}", "club demote {1} {0}"),
    _command("I begin a new season in the club {string}", "new season {0} confirm"),
    _command("I close the club {string}", "club close {0} confirm"),
]
