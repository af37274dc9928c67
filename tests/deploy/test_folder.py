"""A data folder belongs to one domain, and to one user."""

import os
import shutil

import pytest

from deploy.folder import LOCALHOST, Folder
from tablehall import UsageError
from tests.deploy.running import complaint


def test_a_folder_is_free_until_it_remembers_a_domain(tmp_path):
    Folder(tmp_path, "clob.example").check_domain()
    assert Folder(tmp_path).domain == LOCALHOST
    Folder(tmp_path, "bücher.example").remember_domain()
    Folder(tmp_path, "bücher.example").check_domain()
    assert Folder(tmp_path).domain == "bücher.example"


@pytest.mark.parametrize("other", ["other.example", LOCALHOST])
def test_a_public_folder_refuses_another_domain(tmp_path, other):
    Folder(tmp_path, "club.example").remember_domain()
    with pytest.raises(UsageError, match=r"with --domain club\.example"):
        Folder(tmp_path, other).check_domain()


@pytest.mark.parametrize("trace", ["hall.db", "prosody/localhost/accounts/ada.dat"])
def test_a_folder_that_remembers_nothing_but_has_been_used_is_on_localhost(tmp_path, trace):
    (tmp_path / trace).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / trace).touch()
    Folder(tmp_path, LOCALHOST).check_domain()
    with pytest.raises(UsageError, match="without --domain"):
        Folder(tmp_path, "club.example").check_domain()


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give files away.")
@pytest.mark.parametrize(("trace", "command"), [("hall.lock", "up --any-port"), ("hall.db", "account add ada")])
def test_root_leaves_no_file_in_the_hall_of_another_user(tablehall, data, trace, command):
    data.mkdir(parents=True, exist_ok=True)
    (data / trace).touch()
    shutil.chown(data, "nobody")
    Folder(data).check_user()
    shutil.chown(data / trace, "nobody")
    assert "Run this as nobody" in complaint(tablehall(*command.split(), "--data", data), 2)
    assert [path.name for path in data.iterdir()] == [trace]
