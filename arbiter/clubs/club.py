"""A club and its people, as values with no I/O."""

from dataclasses import dataclass, field
from typing import Literal

from tablehall import Refusal, Text

Admission = Literal["open", "approval", "link"]
Role = Literal["leader", "member", "applicant", "removed"]
"""An `applicant` waits for a leader's approval. Someone `removed` cannot join again without it."""

MEMBERS: tuple[Role, ...] = ("leader", "member")


@dataclass(eq=False)
class Club:
    name: str
    secret: str
    """The code in its link. Whoever has it may join, however others are admitted."""
    made_at: float
    admission: Admission = "open"
    about: str | None = None
    closed_at: float | None = None
    season: int = 1
    roles: dict[str, Role] = field(default_factory=dict)
    """By account, the earliest to have joined first."""

    def those(self, *roles: Role) -> list[str]:
        return [jid for jid, role in self.roles.items() if role in roles]

    def has(self, jid: str) -> bool:
        return self.roles.get(jid) in MEMBERS

    def is_led_by(self, jid: str) -> bool:
        return self.roles.get(jid) == "leader"

    def only_for_members(self) -> Text:
        """What an outsider is told of the club's room or tournament."""
        text = Text("That is only for members of the club {club}.", club=self.name)
        if self.admission == "link":
            return Text.joined(" ", (text, Text("Ask one of its leaders for its link.")))
        return text.with_advice(Text('Type "club join {club}".', club=self.name))

    def check_leader(self, jid: str) -> None:
        if not self.is_led_by(jid):
            text = Text("Only a leader of the club {club} can do that.", club=self.name)
            raise Refusal(
                "forbidden", text.with_advice(Text('Type "club {club}" to see who leads it.', club=self.name))
            )
