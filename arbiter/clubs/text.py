"""Clubs in words."""

from arbiter.clubs.club import Admission, Role
from components.runtime.zones import write_time
from tablehall import Json, Text

ADMISSIONS: dict[Admission, Text] = {
    "open": Text("open to all"),
    "approval": Text("joined by a leader's approval"),
    "link": Text("joined by its link"),
}
ROLES: dict[Role, Text] = {
    "leader": Text("leader"),
    "member": Text("member"),
    "applicant": Text("asks to join"),
    "removed": Text("removed"),
}


def headline(club: Json) -> Text:
    """A club's name, size and admission, from its summary."""
    size = Text.plural("{count:,} member", "{count:,} members", club["size"])
    return Text("{club}: {size}, {admission}", club=club["name"], size=size, admission=ADMISSIONS[club["admission"]])


def event_line(event: Json) -> Text:
    """A line for a tournament, from its summary."""
    zone = event["plan"].get("zone", "UTC")
    if event["cancelled"]:
        when = Text("cancelled")
    elif event["status"] == "finished":
        when = Text("ended {time}", time=write_time(event["ended_at"], zone))
    elif event["status"] == "playing":
        when = Text("being played")
    elif event["starts_at"]:
        when = Text("starts {time}", time=write_time(event["starts_at"], zone))
    else:
        when = Text("starts on its organiser's word")
    private = Text("private") if event["private"] else None
    return Text("{id}: {what}", id=event["id"], what=Text.joined(", ", (event["name"], event["title"], private, when)))
