"""Fixtures for every test: an empty database of each kind, and languages of the test's own."""

import signal

import pytest

from tablehall import locales
from tests.catalogues import po
from tests.savings import pytest_collection, savings, stand_ins  # noqa: F401 - a hook and fixtures

pytest.register_assert_rewrite("tests.lab")

from tests.lab.postgres import cluster  # noqa: E402 - only modules imported later have their assertions rewritten


def pytest_configure():
    """A run in a shell's background starts with Ctrl-C ignored, which every program that it tests would inherit."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def postgres():
    with cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    """The URL of a database that has not been migrated."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'hall.db'}"
    else:
        with request.getfixturevalue("postgres").database() as url:
            yield url


@pytest.fixture
def install_catalogue(tmp_path, monkeypatch):
    """Gives the hall no catalogue, and returns a function that adds one."""

    def forget():
        for cached in (locales.codes, locales.name_of):
            cached.cache_clear()

    def add(code, entries=""):
        (folder / f"{code}.po").write_text(po(code, entries), encoding="utf-8")
        forget()
        return folder / f"{code}.po"

    (folder := tmp_path / "locales").mkdir()
    monkeypatch.setattr(locales, "FOLDER", folder)
    monkeypatch.setattr(locales, "_catalogues", {})
    forget()
    yield add
    forget()
