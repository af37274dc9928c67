"""The operator's own certificate: what is refused, what is forgiven, and its renewal."""

import asyncio

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from deploy import own_certificate
from deploy.folder import Folder
from deploy.own_certificate import OwnCertificate
from tablehall import UsageError
from tests.lab.authority import Authority, der

NAMES = ("club.example", "*.club.example")
END = "-----END CERTIFICATE-----\n"


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "data", "club.example")


@pytest.mark.parametrize(
    ("names", "days", "complaint"),
    [
        (["club.example", "rooms.club.example"], (-1, 9), "cover login.club.example, arbiter.club.example, guest"),
        (["*.club.example"], (-1, 9), r"cover club\.example\. "),
        (["*.example"], (-1, 9), "cover login"),
        (NAMES, (-9, -1), "expired on"),
        (NAMES, (1, 9), "not valid before"),
    ],
)
def test_a_certificate_must_cover_every_name_today(authority, folder, names, days, complaint):
    with pytest.raises(UsageError, match=complaint):
        OwnCertificate(folder, *authority.issue(*names, days=days))


def test_each_mix_up_of_files_is_named(authority, folder, tmp_path):
    chain, key = authority.issue(*NAMES)
    (locked := tmp_path / "locked").write_bytes(
        serialization.load_pem_private_key(key.read_bytes(), None).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(b"x")
        )
    )
    (cut := tmp_path / "cut").write_bytes(chain.read_bytes()[:-100])
    (empty := tmp_path / "empty").touch()
    for files, complaint in [
        ((chain, authority.issue("other.example")[1]), "is not the key of"),
        ((key, chain), "not a whole certificate"),
        ((chain, chain), "not a whole private key"),
        ((chain, locked), "passphrase"),
        ((chain, empty), "is empty"),
        ((cut, key), "cut short"),
        ((tmp_path / "missing", key), "No such file"),
        (authority.issue(*NAMES, key=rsa.generate_private_key(65537, 1024), stem="weak"), "KEY_TOO_SMALL"),
    ]:
        with pytest.raises(UsageError, match=complaint):
            OwnCertificate(folder, *files)


@pytest.mark.parametrize(
    "save",
    [
        lambda chain, key: (chain + key).encode(),
        lambda chain, key: (key + chain).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda chain, key: (chain + key).encode("utf-16"),
        lambda chain, key: f"subject=Café\n{chain}{key}".replace("\n", " \n\n  ").strip().encode(),
        lambda chain, key: (key + "".join(f"{part}{END}" for part in chain.split(END)[-2::-1])).encode(),
    ],
    ids=["one file", "BOM and CRLF", "UTF-16", "pasted", "chain first"],
)
async def test_files_as_people_save_them_give_the_same_pair(authority, folder, tmp_path, save):
    chain, key = (file.read_text() for file in authority.issue(*NAMES))
    (saved := tmp_path / "saved").write_bytes(save(chain, key))
    await OwnCertificate(folder, saved, saved).obtain()
    assert (folder.certificate.read_text(), folder.key.read_text()) == (chain, key)


async def test_a_renewal_is_taken_up_only_once_both_files_are_sound(authority, folder, capsys):
    chain, key = authority.issue(*NAMES)
    await (source := OwnCertificate(folder, chain, key)).obtain()
    first = der(chain)
    assert not source.take_up_changes()
    new_chain, new_key = authority.issue(*NAMES, stem="new")
    new_chain.replace(chain)
    assert [source.take_up_changes(), source.take_up_changes()] == [False, False]
    assert (der(folder.certificate), capsys.readouterr().err.count("is not the key of")) == (first, 1)
    new_key.replace(key)
    assert source.take_up_changes()
    assert (der(folder.certificate), folder.key.read_text()) == (der(chain), key.read_text())


async def test_the_operator_is_reminded_of_a_certificate_near_its_end(authority, folder, monkeypatch):
    told = asyncio.Queue()
    monkeypatch.setattr(own_certificate, "POLL_SECONDS", 0)
    monkeypatch.setattr(own_certificate, "tell_operator", told.put_nowait)
    job = asyncio.create_task(OwnCertificate(folder, *authority.issue(*NAMES, days=(-1, 2))).keep_fresh(pytest.fail))
    assert "valid only until" in await told.get()
    job.cancel()
