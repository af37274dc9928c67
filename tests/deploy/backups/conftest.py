"""A data folder with a hall in it, which no process is running."""

import pytest

from components.runtime.private_files import write_private
from deploy.backups.sqlite import url_of
from deploy.folder import Folder
from migrations import upgrade


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    upgrade(url_of(file := tmp_path_factory.mktemp("empty") / "hall.db"))
    return file.read_bytes()


@pytest.fixture
def folder(data, empty_database):
    folder = Folder(data, "club.example")
    folder.remember_domain()
    folder.database.write_bytes(empty_database)
    write_private(folder.key, "a key")
    return folder
