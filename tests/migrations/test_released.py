"""What has been released is never edited: halls have run these migrations, and hold databases like these."""

from hashlib import sha256
from pathlib import Path

import pytest

import migrations

VERSIONS = Path(migrations.__file__).with_name("versions")
STORED = Path(__file__).with_name("stored")

# By revision, the SHA-256 of its migration, and that of its stored database's files. A release adds its own.
RELEASED = {
    "0001": (
        "8d6152edb4e592dfb1b42da778d4f14c48adcdd57483e0d176973670fbf1c0eb",
        "c310350f5406999e453949bc021f4ac7f5bc29b19da4f4e46f91a85e51b1fd67",
    ),
    "0002": (
        "2c4411c348f6fc2bef98716b25083cf6b6320612fc702b91c8ffc35ec76ed020",
        "f3e4033b3b56b05d4d9b19cf5ac441bd37032a8d641480b326b11b66d3ca80af",
    ),
    "0003": (
        "53898a94c751f686bf7c108c1b30a7e1f9804072db01b700c96fcc420caebe68",
        "6f185d956fc9c19a1c6993bf2c1cdcb28f0fc6c9fb38b3336aa8fa7af5c0d248",
    ),
    "0004": (
        "a1b5f746aae0c8aef2b70548487d939c2729b554d71d583d708b6c0878b9301e",
        "ea88de08c099765ee62f3b11fa02f341a7629821d27dab66f615acc78d132eec",
    ),
    "0006": (
        "4c9b62a68bfb841a4cfd97c2b50319c7052b0655b8137b470c7b0be792085e01",
        "e85bb9845e883d3fa5a71de9c1e46a992a2bf52e4aa5ba30c0043561c478f158",
    ),
    "0007": (
        "03167f400fc968aaac7c7c660ff0baf587ad2db9f14f79c62b72bad69c28d8fb",
        "cc0b8f4a0ab13972cba2a691da7c00b3ae6b83a0893e72fc1d029345a6bb935d",
    ),
    "0008": (
        "88c934216760ab964615849dc0b8a4bf88d7e22aec5c23efa9bf2f6dd4c3cf5c",
        "cb793860b68105f7f812b03388f4ec6ce6508639dfe7fa7a3117cd207c6f5c92",
    ),
    "0009": (
        "1cfc676845d7fdb6e56821362cd1e6e78c1284ae0f70fc28112a16b1f21a723f",
        "b4c661a031d713c60d712e0b349a6bb68381ddb8fa76b6e4107ba3dae94c5de5",
    ),
}


def digest(files):
    """It reads them as text, since a checkout may change the ends of lines."""
    return sha256("".join(file.read_text(encoding="utf-8") for file in sorted(files)).encode()).hexdigest()


@pytest.mark.parametrize("revision", RELEASED)
def test_a_released_migration_and_its_stored_database_are_unchanged(revision):
    found = digest(VERSIONS.glob(f"r{revision}_*.py")), digest((STORED / revision).iterdir())
    assert found == RELEASED[revision], "Undo the edit, and make the change in a new migration."


def test_each_stored_database_is_of_a_released_revision():
    assert {folder.name for folder in STORED.iterdir()} == set(RELEASED)
