"""The benchmarks are run by hand, and borrow from the source and from the lab, so a change to either can break them."""

from importlib import import_module
from pathlib import Path

import pytest

SCRIPTS = {path.stem for path in Path(__file__).parent.parent.glob("benchmarks/*.py") if "__main__" in path.read_text()}
NEED_MORE_THAN_DEV = {"agents_curves", "agents_evaluation"}


@pytest.mark.parametrize("name", sorted(SCRIPTS - NEED_MORE_THAN_DEV))
def test_a_benchmark_finds_all_that_it_imports(name):
    assert callable(import_module(f"benchmarks.{name}").main)
