"""What the flags of a public hall ask for: where its certificate comes from, its first check, and its unit."""

import os
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from deploy.acme.renewer import LETS_ENCRYPT, Renewer
from deploy.folder import Folder
from deploy.own_certificate import OwnCertificate
from deploy.preflight import checks
from deploy.preflight.findings import report
from deploy.reach import Reach, public_addresses
from deploy.supervisor import CertificateSource
from deploy.systemd import setup
from tablehall import UsageError


class PublicFlags(NamedTuple):
    """The flags that go with `--domain`, each under its own name."""

    listen: str | None
    certificate: Path | None
    key: Path | None
    acme_directory: str | None

    def prepare(self, folder: Folder, any_port: bool) -> tuple[Reach, CertificateSource]:
        """Checks DNS and the ports, and chooses the ports. Raises a `Failure` that lists all there is to mend."""
        source = self._certificate_source(folder, any_port)
        must_order = isinstance(source, Renewer) and not source.has_certificate()
        report(checks.examine(folder.domain, self.listen, any_port, needs_dns=must_order))
        return Reach.public(folder.domain, self.listen, any_port), source

    def write_unit(self, file: Path, domain: str, data: Path | None, any_port: bool) -> str:
        """Writes the systemd unit of this hall, warns of DNS, and returns what the operator is to do next."""
        folder = Folder(setup.data_folder(data), domain)
        if os.access(folder.root, os.X_OK):
            with folder.in_use():
                folder.check_domain()
        self._certificate_source(folder, any_port)
        report([finding._replace(fatal=False) for finding in checks.examine_dns(domain, self.listen)])
        return setup.write_unit(file, ["--domain", domain, *["--any-port"] * any_port, *self.arguments()], folder.root)

    def arguments(self) -> list[str | Path]:
        """The flags that were given, as a command has them, with each file's whole path."""
        arguments: list[str | Path] = []
        for name, value in self._asdict().items():
            if value is not None:
                arguments += [f"--{name.replace('_', '-')}", value.absolute() if isinstance(value, Path) else value]
        return arguments

    def _certificate_source(self, folder: Folder, any_port: bool) -> CertificateSource:
        """Raises a `UsageError` if the flags do not go together."""
        on_loopback = ip_address(public_addresses(self.listen)[0]).is_loopback
        if self.certificate or self.key:
            if not (self.certificate and self.key):
                raise UsageError("--certificate and --key go together. Give both.")
            if self.acme_directory is not None:
                raise UsageError("a hall with its own --certificate orders none. Leave out --acme-directory.")
            return OwnCertificate(folder, self.certificate, self.key)
        if self.acme_directory is not None:
            return Renewer(folder, _https(self.acme_directory))
        if any_port or on_loopback:
            raise UsageError(
                "Let's Encrypt must reach the hall on port 80, so it cannot certify one on loopback or with"
                " --any-port. Give --certificate and --key, or another --acme-directory."
            )
        return Renewer(folder, LETS_ENCRYPT)


def _https(url: str) -> str:
    """The URL, if ACME may be spoken there (RFC 8555 §6.1)."""
    try:
        if (parts := urlsplit(url)).scheme == "https" and parts.hostname and url.isprintable():
            return url
    except ValueError:
        pass
    raise UsageError(f"--acme-directory takes an https:// address, such as {LETS_ENCRYPT}, and not {url!r}.")
