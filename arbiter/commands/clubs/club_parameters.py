"""The values that the commands about clubs take."""

import re
from typing import cast, get_args

from arbiter.clubs.club import Admission, Club, Role
from arbiter.clubs.names import LONGEST_NAME, RESERVED, is_name, read_new_name
from arbiter.commands.definition import Parameter
from arbiter.commands.paging import first_few
from arbiter.hall.call import Call
from components.runtime.lookalikes import tidied
from components.runtime.names.guests import MARK
from tablehall import Refusal, Text
from tablehall.wire import address

LONGEST_DESCRIPTION = 400
_LINK = re.compile(r"https?://\S+/clubs/([a-z0-9-]+)(?:#(\w+))?\.?")


def _name(word: str) -> str:
    link = _LINK.fullmatch(word.lower())
    if not is_name(name := link[1] if link else word.lower().rstrip(".,!")):
        text = Text('"{word}" is not the name of a club.', word=word[: 2 * LONGEST_NAME])
        advice = Text('Type "help all" for the commands.') if name in RESERVED else Text('Type "clubs" to list them.')
        raise Refusal("malformed", text.with_advice(advice))
    return name


def _name_or_link(word: str) -> tuple[str, str | None]:
    """A club's name, and the code in its link if that is given."""
    link = _LINK.fullmatch(word.lower())
    return _name(word), link[2] if link else None


def _admission(word: str) -> Admission:
    if word.lower() not in get_args(Admission):
        raise Refusal("malformed", Text('"{word}" is no way in. Choose "open", "approval" or "link".', word=word))
    return cast("Admission", word.lower())


def _description(words: str) -> str:
    if len(text := tidied(words)) > LONGEST_DESCRIPTION:
        raise Refusal("malformed", Text("Keep the description to {most} characters.", most=LONGEST_DESCRIPTION))
    return text


def whom(call: Call, club: Club, words: str, *roles: Role) -> str:
    """The one with such a role in the club whom an address or a short name means."""
    name = words.removeprefix("xmpp:").removesuffix(MARK)
    given, guest = address.normalise(name), call.guest_called and call.guest_called(name)
    found = [jid for jid in club.those(*roles) if jid in (given, guest) or address.local(jid) == name.lower()]
    if len(found) > 1:
        raise Refusal("ambiguous", Text("Write the address in full: {names}.", names=first_few(", ", found)))
    if not found:
        facts = {"name": words, "club": club.name}
        if "member" in roles:
            text = Text('"{name}" is not among the members of the club {club}.', **facts)
        elif "leader" in roles:
            text = Text('"{name}" is not among the leaders of the club {club}.', **facts)
        else:
            text = Text('"{name}" is not among the applicants of the club {club}.', **facts)
        advice = Text('Type "club {club}" or "club requests {club}".', club=club.name)
        raise Refusal("not-found", text.with_advice(advice))
    return found[0]


CLUB = Parameter(Text.in_context("parameter", "NAME"), _name)
NEW_CLUB = Parameter(Text.in_context("parameter", "NAME"), read_new_name, rest=True)
CLUB_OR_LINK = Parameter(Text.in_context("parameter", "NAME"), _name_or_link)
ADMISSION = Parameter("open|approval|link", _admission)
DESCRIPTION = Parameter(Text.in_context("parameter", "TEXT"), _description, rest=True, optional=True)
