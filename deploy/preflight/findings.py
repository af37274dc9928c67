"""What a check has found, and how the operator is told of it."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from tablehall import Failure


class Finding(NamedTuple):
    """Something to mend, and how. One that is not `fatal` is only a warning."""

    text: str
    fatal: bool = True


def report(findings: Sequence[Finding]) -> None:
    """Prints the warnings, and then raises one `Failure` that lists all the fatal findings, if there are any."""
    for finding in findings:
        if not finding.fatal:
            print(f"Warning: {finding.text}", file=sys.stderr)
    match [finding.text for finding in findings if finding.fatal]:
        case [fault]:
            raise Failure(fault)
        case [_, *_] as faults:
            numbered = (f"{number}. {fault}" for number, fault in enumerate(faults, 1))
            raise Failure("\n".join([f"{len(faults)} things must be mended first.", *numbered]))
