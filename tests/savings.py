"""Spares the tests' own process work that none of them is about. Processes that a test starts run as they are shipped.

A test of workers' processes or of the database's connections opts out with the mark `as_shipped`.
"""

import gc
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import create_engine

from components.runtime import worker
from components.runtime.db import database, sqlite_file
from tests.lent_workers import Lender, LentProcess


class CompiledStatements(dict):
    """SQLAlchemy's cache of compiled statements, for all engines. Its keys start with one engine's own dialect."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What collection imports lives to the end, so the garbage collector need never look at it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(10_000)
        gc.enable()


@pytest.fixture(scope="session")
def stand_ins():
    """Each module, a name in it, and what takes its place."""
    caching = partial(create_engine, execution_options={"compiled_cache": CompiledStatements()})
    with closing(Lender()) as lender:
        yield [
            (worker, "WorkerProcess", partial(LentProcess, lender)),
            (database, "create_engine", caching),
            (sqlite_file, "_PRAGMAS", (*sqlite_file._PRAGMAS, "synchronous = OFF")),  # Only a power cut could tell.
        ]


@pytest.fixture(autouse=True)
def savings(request, stand_ins):
    with pytest.MonkeyPatch.context() as patch:  # The fixture `monkeypatch` would be undone later for being used here.
        if not request.node.get_closest_marker("as_shipped"):
            for module, name, stand_in in stand_ins:
                patch.setattr(module, name, stand_in)
        yield
