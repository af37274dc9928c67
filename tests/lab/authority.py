"""A private certificate authority, whose certificates come by way of an intermediate one, as real ones do."""

import ssl
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_SIGNS = x509.KeyUsage(False, False, False, False, False, True, True, False, False)


class Authority:
    """`root` is the file to trust."""

    def __init__(self, folder):
        self._folder, self.root = folder, folder / "root.pem"
        signing = [(x509.BasicConstraints(ca=True, path_length=None), True), (_SIGNS, True)]
        root = _sign("Root", _new_key(), signing, None)
        self._intermediate = _sign("Intermediate", _new_key(), signing, root)
        self.root.write_bytes(root[0].public_bytes(Encoding.PEM))

    def issue(self, *names, days=(-1, 90), key=None, stem=None):
        """Writes STEM.crt with its chain and STEM.key, and returns both paths. It is valid between `days` from now."""
        extensions = [
            (x509.SubjectAlternativeName(map(x509.DNSName, names)), False),
            (x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False),
        ]
        leaf, key = _sign(names[0], key or _new_key(), extensions, self._intermediate, days)
        chain_file, key_file = (self._folder / f"{stem or names[0]}.{suffix}" for suffix in ("crt", "key"))
        key_file.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        chain_file.write_bytes(leaf.public_bytes(Encoding.PEM) + self._intermediate[0].public_bytes(Encoding.PEM))
        return chain_file, key_file

    def trust(self):
        return ssl.create_default_context(cafile=self.root)


def der(chain_file):
    """The first certificate in a file, as a TLS connection shows it."""
    return x509.load_pem_x509_certificate(chain_file.read_bytes()).public_bytes(Encoding.DER)


def _new_key():
    return ec.generate_private_key(ec.SECP256R1())


def _sign(name, key, extensions, issuer, days=(-1, 365)):
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
    issuers_name, issuers_key = (issuer[0].subject, issuer[1]) if issuer else (subject, key)
    start, end = (datetime.now(UTC) + timedelta(days=count) for count in days)
    builder = x509.CertificateBuilder(issuers_name, subject, key.public_key(), x509.random_serial_number(), start, end)
    identifiers = [
        (x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False),
        (x509.AuthorityKeyIdentifier.from_issuer_public_key(issuers_key.public_key()), False),
    ]
    for extension, critical in (*extensions, *identifiers):
        builder = builder.add_extension(extension, critical)
    return builder.sign(issuers_key, hashes.SHA256()), key
