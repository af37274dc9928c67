"""What members who are online cost in memory, and whether a crowd of them slows `who` and challenges.

Run it from the project's root: python -m benchmarks.members
"""

import asyncio
from typing import Annotated

import typer

from benchmarks.rig.crowd import TERMS, TIMEOUT_SECONDS, Person
from benchmarks.rig.domains import DOMAIN
from benchmarks.rig.hall import COMPONENTS, ELSEWHERE, LocalHall, running
from benchmarks.rig.report import Target, compare, judge

FEW = 400
BYTES_EACH = 750
AS_QUICK = 1.25  # Leaves room for noise.
AT_ONCE = 2000
TIMES = 200


def member(number: int) -> str:
    return f"member{number}@{ELSEWHERE}"


async def fill(hall: LocalHall, count: int) -> Person:
    """Logs the members in, and returns someone who sees them all. They go on answering login's pings."""
    visitor, elsewhere = await hall.person(), await hall.elsewhere()
    for first in range(0, count, AT_ONCE):
        numbers = range(first, min(count, first + AT_ONCE))
        elsewhere.send("".join(f"<presence from='{member(n)}/phone' to='login.{DOMAIN}'/>" for n in numbers))
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while (await visitor.command("who"))["total"] <= numbers.stop:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    return visitor


async def run(count: int) -> list[Target]:
    async with running(*COMPONENTS) as small, running(*COMPONENTS) as large:
        empty = large.resident_bytes()
        visitors = [await fill(small, FEW), await fill(large, count)]
        full = large.resident_bytes()
        each = {part: (full[part] - empty[part]) / count for part in COMPONENTS}
        print(f"Bytes for each of {count:,} members:", ", ".join(f"{part} {size:.0f}" for part, size in each.items()))
        who = await compare("who", visitors, lambda visitor: visitor.command("who"), TIMES)
        words = f"challenge {member(FEW // 2)} {TERMS}"
        challenge = await compare("challenge", visitors, lambda visitor: visitor.command(words), TIMES)
    return [
        Target("bytes for each member", sum(each.values()), BYTES_EACH),
        Target(f"who, times that with {FEW}", who, AS_QUICK),
        Target(f"a challenge, times that with {FEW}", challenge, AS_QUICK),
    ]


def main(members: Annotated[int, typer.Option(min=10 * FEW)] = 400_000) -> None:
    judge(run(members))


if __name__ == "__main__":
    typer.run(main)
