"""An author's own class as an agent."""

import sys
from random import Random

import pytest

from tablehall import Refusal, load_agent

SOURCE = """
from tablehall import Agent

class Plain(Agent):
    def act(self, view):
        return str(self.random.random())

class OwnInit(Plain):
    def __init__(self, depth=2):
        self.depth = depth

class Unfinished(Agent):
    pass

class Stranger:
    pass

def setup_ai():
    return OwnInit(3)

def forgetful():
    Plain()
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path


@pytest.mark.parametrize("name", ["Plain", "OwnInit", "setup_ai"])
def test_a_class_in_a_file_gets_the_seeded_generator(folder, name):
    assert load_agent("chess", f"{folder}/mine.py:{name}", Random(1)).act({}) == str(Random(1).random())


def test_a_module_is_found_in_the_current_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "an_authors_module.py").write_text(SOURCE)
    assert type(load_agent("chess", "an_authors_module:Plain")).__name__ == "Plain"


def test_a_file_imports_its_neighbours_and_hides_no_other_module(folder):
    (folder / "an_authors_neighbour.py").write_text(SOURCE)
    (folder / "json.py").write_text("from an_authors_neighbour import Plain")
    assert load_agent("chess", f"{folder}/json.py:Plain").act({})
    assert hasattr(sys.modules["json"], "dumps")


@pytest.mark.parametrize(
    ("reference", "complaint"),
    [
        ("{}/mine.py:", "names no class. Write it as module:Class"),
        ("{}/mine:Plain", "names no class"),
        ("{}/yours.py:Plain", "There is no file"),
        ("no_such.module:Plain", 'There is no module "no_such.module"'),
        ("{}/mine.py:Plane", 'no class "Plane".*Choose from: Plain, OwnInit'),
        ("{}/mine.py:Unfinished", "abstract.*act"),
        ("{}/mine.py:Stranger", "Stranger is not a subclass of tablehall.Agent"),
        ("{}/mine.py:forgetful", "forgetful returned None, which is not a tablehall.Agent"),
        ("{}/mine.py", "name your own as module:Class"),
    ],
)
def test_a_bad_reference_is_refused_with_what_is_wrong(folder, reference, complaint):
    with pytest.raises(Refusal, match=complaint):
        load_agent("chess", reference.format(folder))


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("\n1 / 0", r"ZeroDivisionError.*broken.py, line 2"),
        ("def (", r"SyntaxError.*line 1"),
        ("import not_installed", "No module named 'not_installed'"),
        ("raise SystemExit(3)", "SystemExit: 3"),
    ],
)
def test_a_file_that_cannot_be_imported_is_refused_with_its_error(folder, source, complaint):
    (folder / "broken.py").write_text(source)
    with pytest.raises(Refusal, match=complaint):
        load_agent("chess", f"{folder}/broken.py:Plain")
