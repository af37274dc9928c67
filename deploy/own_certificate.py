"""The operator's own certificate: checks it, copies it into the data folder, and notices when it is renewed."""

import asyncio
import re
import ssl
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes

from components.runtime.private_files import write_private
from deploy import domain
from deploy.folder import Folder
from deploy.logs import tell_operator
from tablehall import UsageError
from tablehall.seconds import DAY

POLL_SECONDS = 5
REMINDER_SECONDS = DAY
NEARLY_OVER = timedelta(days=7)
LARGEST_FILE = 1_000_000


class Pair(NamedTuple):
    """A certificate followed by its chain, and its key, as plain PEM."""

    chain: str
    key: str
    expiry: datetime


class OwnCertificate:
    """The source of a hall's certificate when it is given `--certificate` and `--key`."""

    def __init__(self, folder: Folder, certificate: Path, key: Path) -> None:
        """Raises a `UsageError` if the files will not do for the folder's domain."""
        self._folder, self._files = folder, (certificate.absolute(), key.absolute())
        self._contents = [_read_file(file) for file in self._files]
        self._pair = self._read()
        self._trouble = ""

    async def obtain(self) -> None:
        self._install()

    async def keep_fresh(self, on_renewal: Callable[[], None]) -> None:
        reminded = -float(REMINDER_SECONDS)
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self.take_up_changes():
                on_renewal()
            if self._pair.expiry - datetime.now(UTC) < NEARLY_OVER and time.monotonic() > reminded + REMINDER_SECONDS:
                reminded = time.monotonic()
                tell_operator(f"The certificate is valid only until {_day(self._pair.expiry)}. Renew {self._files[0]}.")

    def take_up_changes(self) -> bool:
        """Installs the files if they have changed, and says whether it has. Faulty ones are reported once."""
        try:
            if (contents := [_read_file(file) for file in self._files]) == self._contents:
                return False
            self._pair = self._read()
        except UsageError as error:
            if str(error) != self._trouble:
                tell_operator(f"The hall keeps the certificate that it has, because {error}")
            self._trouble = str(error)
            return False
        self._install()
        self._contents, self._trouble = contents, ""
        return True

    def _read(self) -> Pair:
        return read(*self._files, domain.names(self._folder.domain), datetime.now(UTC))

    def _install(self) -> None:
        # The folder's own files may be what was named, and then they are in place.
        if self._files != (self._folder.certificate, self._folder.key):
            write_private(self._folder.key, self._pair.key)
            write_private(self._folder.certificate, self._pair.chain)


def read(certificate_file: Path, key_file: Path, names: list[str], now: datetime) -> Pair:
    """Reads PEM or DER. Raises a `UsageError` unless the certificate has this key, covers the names and is valid."""
    chain, key = _certificates(certificate_file), _key(key_file)
    leaf = next((each for each in chain if each.public_key() == key.public_key()), None)
    if leaf is None:
        raise UsageError(f"{key_file} is not the key of {certificate_file}. Give the key that it was made with.")
    if missing := [name for name in names if not _covers(leaf, name)]:
        raise UsageError(
            f"{certificate_file} does not cover {', '.join(missing)}. "
            f"Get a certificate for {names[0]} and *.{names[0]}, or leave out --certificate and --key."
        )
    if now > leaf.not_valid_after_utc:
        raise UsageError(f"{certificate_file} expired on {_day(leaf.not_valid_after_utc)}. Renew it.")
    if now < leaf.not_valid_before_utc:
        raise UsageError(f"{certificate_file} is not valid before {_day(leaf.not_valid_before_utc)}. Check the clock.")
    pem = serialization.Encoding.PEM
    pair = Pair(
        "".join(each.public_bytes(pem).decode() for each in dict.fromkeys([leaf, *chain])),
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()).decode(),
        leaf.not_valid_after_utc,
    )
    _try_out(pair, certificate_file)
    return pair


def _certificates(file: Path) -> list[x509.Certificate]:
    content = _read_file(file)
    try:
        pem = _pem(content)
        chain = x509.load_pem_x509_certificates(pem) if pem else [x509.load_der_x509_certificate(content)]
        for each in chain:  # These parts are parsed only when they are asked for.
            _ = each.extensions, each.public_key()
    except (ValueError, UnsupportedAlgorithm, x509.DuplicateExtension, x509.InvalidVersion):
        raise UsageError(
            f"{file} is not a whole certificate. Give --certificate a PEM file with its chain, such as fullchain.pem."
        ) from None
    if pem and pem.count(b"-----BEGIN CERTIFICATE") != len(chain):
        raise UsageError(f"{file} is cut short. Copy the whole file again.")
    return chain


def _key(file: Path) -> PrivateKeyTypes:
    content = _read_file(file)
    try:
        if pem := _pem(content):
            return serialization.load_pem_private_key(pem, None)
        return serialization.load_der_private_key(content, None)
    except TypeError:
        raise UsageError(f"{file} has a passphrase. Remove it with: openssl pkey -in FILE -out NEW_FILE") from None
    except (ValueError, UnsupportedAlgorithm):
        raise UsageError(f"{file} is not a whole private key. Give --key a PEM file, such as privkey.pem.") from None


def _read_file(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_FILE)
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}. Name a file that this user can read.") from None
    if not content:
        raise UsageError(f"{file} is empty. Copy it again.")
    return content


def _pem(content: bytes) -> bytes | None:
    """The PEM in a file, without what editors add: a BOM, UTF-16, indents and blank lines. None if it has none."""
    text = re.sub(rb"[^\x20-\x7e\r\n]", b"", content)
    lines = b"\n".join(line.strip() for line in text.splitlines() if line.strip())
    return lines + b"\n" if b"-----BEGIN" in lines else None


def _covers(certificate: x509.Certificate, name: str) -> bool:
    """Whether a certificate is for a name (RFC 9525 §6.3)."""
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return False
    listed = {each.lower() for each in names.get_values_for_type(x509.DNSName)}
    return name in listed or f"*.{name.partition('.')[2]}" in listed


def _try_out(pair: Pair, file: Path) -> None:
    """Raises a `UsageError` if OpenSSL will not serve with the pair, as with a key that is too short."""
    with NamedTemporaryFile("w") as both:
        both.write(pair.key + pair.chain)
        both.flush()
        try:
            ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(both.name)
        except ssl.SSLError as error:
            raise UsageError(f"{file} cannot be used for TLS ({error.reason}). Get a new certificate.") from None


def _day(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
