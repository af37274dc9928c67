"""Clubs in words."""

from arbiter.clubs.club import Admission, Role
from components.runtime.zones import write_time
from tablehall import Json, Text

ADMISSIONS: dict[Admission, Text] = {
    # Translators: these three say how one joins a club, as in "kings: 12 members, open to all".
    "open": Text("open to all"),
    "approval": Text("joined by a leader's approval"),
    "link": Text("joined by its link"),
}
ROLES: dict[Role, Text] = {
    "leader": Text.in_context("role in a club", "leader"),
    "member": Text.in_context("role in a club", "member"),
    "applicant": Text.in_context("role in a club", "asks to join"),
    "removed": Text.in_context("role in a club", "removed"),
}


def headline(club: Json) -> Text:
    """A club's name, size and admission, from its summary."""
    size = Text.plural("{count:,} member", "{count:,} members", club["size"])
    return Text("{club}: {size}, {admission}", club=club["name"], size=size, admission=ADMISSIONS[club["admission"]])


def now_admitting(club: str, admission: Admission) -> Text:
    return {
        "open": Text("The club {club} is now open to all.", club=club),
        "approval": Text("The club {club} is now joined by a leader's approval.", club=club),
        "link": Text("The club {club} is now joined by its link.", club=club),
    }[admission]


def event_line(event: Json) -> Text:
    """A line for a tournament, from its summary."""
    zone = event["plan"].get("zone", "UTC")
    if event["cancelled"]:
        when = Text.in_context("tournament", "cancelled")
    elif event["status"] == "finished":
        when = Text("ended {time}", time=write_time(event["ended_at"], zone))
    elif event["status"] == "playing":
        when = Text.in_context("tournament", "being played")
    elif event["starts_at"]:
        when = Text("starts {time}", time=write_time(event["starts_at"], zone))
    else:
        when = Text("starts on its organiser's word")
    private = Text.in_context("title", "private") if event["private"] else None
    return Text("{id}: {what}", id=event["id"], what=Text.joined(", ", (event["name"], event["title"], private, when)))
