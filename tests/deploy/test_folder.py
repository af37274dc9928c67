"""A data folder belongs to one domain."""

import pytest

from deploy.folder import LOCALHOST, Folder
from tablehall import UsageError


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
