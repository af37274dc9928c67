"""Reads what `doctor` prints, and makes certificates for it to judge."""

from datetime import UTC, datetime, timedelta

import pytest
import typer
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from deploy.doctor import doctor


class Report:
    def __init__(self, text):
        self.lines = [(line[:8].strip(), *line[8:].split(": ", 1)) for line in text.splitlines()]

    def having(self, verdict):
        """The texts of the lines with this verdict, by the name of their check."""
        return {name: text for given, name, text in self.lines if given == verdict}

    @property
    def faults(self):
        return self.having("FAULT")


def examine(capsys, **flags):
    """Runs the command in this process. Its status must be 1 exactly if it finds a fault."""
    with pytest.raises(typer.Exit) as end:
        doctor(**flags)
    report = Report(capsys.readouterr().out)
    assert end.value.exit_code == bool(report.faults)
    return report


def certify(file, names, *, life=90, left=60):
    """Writes a self-signed certificate with so many days of life, and returns the file of its key."""
    key, ends = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) + timedelta(days=left)
    subject = x509.Name.from_rfc4514_string(f"CN={names[0]}")
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, ends - timedelta(days=life), ends)
    builder = builder.add_extension(x509.SubjectAlternativeName(map(x509.DNSName, names)), False)
    file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM))
    file.with_suffix(".key").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return file.with_suffix(".key")
