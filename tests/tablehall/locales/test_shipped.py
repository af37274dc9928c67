"""Every catalogue that the project ships is whole and sound. `python -m tablehall.locales` brings them up to date."""

import pytest

from tablehall.locales.upkeep import Project
from tests.source import ROOT


@pytest.fixture(scope="module", params=["the hall", "nim", "dice"])
def project(request):
    name = request.param
    return Project.of_hall() if name == "the hall" else Project.of_package(ROOT / f"examples/{name}/tablehall_{name}")


def test_every_message_is_a_literal(project):
    assert len(project.template) > 5
    assert project.source_faults == []


def test_every_message_is_translated_with_its_placeholders_and_plurals_and_none_is_obsolete(project):
    assert [fault for file in project.files for fault in project.faults(file)] == []
