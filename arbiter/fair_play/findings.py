"""The shape that all kinds of evidence share. Each is a `Section` of the notice `fair-play`."""

from dataclasses import dataclass, field

from tablehall import Json, Text


@dataclass(frozen=True)
class Finding:
    note: str
    """A sentence with the figures."""
    marked: bool = False
    """Whether it is unusual enough for an administrator to look at the games."""
    facts: Json = field(default_factory=dict)

    def as_json(self) -> Json:
        return {"note": self.note, "marked": self.marked, **self.facts}


@dataclass(frozen=True)
class Section:
    key: str
    title: Text
    findings: list[Finding]
    facts: Json = field(default_factory=dict)

    @property
    def marked(self) -> bool:
        return any(finding.marked for finding in self.findings)

    def as_json(self) -> Json:
        findings = [finding.as_json() for finding in self.findings]
        return {"key": self.key, "title": self.title, "marked": self.marked, "findings": findings, **self.facts}
