"""`./run` installs nothing unpinned, and nothing on a system that has no wheel of it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def test_every_requirement_is_pinned_to_a_version_that_it_allows():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    file = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = file["project"]["dependencies"] + file["project"]["optional-dependencies"]["postgres"]
    for requirement in map(Requirement, wanted + file["dependency-groups"]["dev"] + file["build-system"]["requires"]):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.parametrize(
    ("system", "machine", "left_out"),
    [
        ("linux", "x86_64", []),
        ("linux", "aarch64", ["phevaluator"]),
        ("darwin", "arm64", []),
        ("win32", "AMD64", ["uvloop"]),
    ],
)
def test_a_system_is_not_asked_for_what_it_cannot_install(system, machine, left_out):
    wanted = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    there = {"sys_platform": system, "platform_machine": machine}
    assert [one.name for one in wanted if one.marker and not one.marker.evaluate(there)] == left_out
