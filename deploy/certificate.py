"""The self-signed certificate with which the hall of `up` offers STARTTLS."""

from datetime import datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from components.runtime.private_files import write_private
from deploy.folder import LOOPBACK, Folder

LIFETIME = timedelta(days=800)  # Apple's systems refuse more than 825.
RENEWAL = timedelta(days=30)


def ensure(folder: Folder, now: datetime) -> None:
    """Makes a key and a certificate, unless there are usable ones, which people may have told clients to trust."""
    if _is_usable(folder, now):
        return
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, folder.domain)])
    hosts = [x509.DNSName(folder.domain), x509.DNSName(folder.guests), x509.IPAddress(ip_address(LOOPBACK))]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Trusting it must not let its key vouch for any other site.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    write_private(folder.key, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode())
    write_private(folder.certificate, certificate.public_bytes(Encoding.PEM).decode())


def _is_usable(folder: Folder, now: datetime) -> bool:
    """Whether the stored certificate can be read, matches the key, and is valid for longer than `RENEWAL`."""
    try:
        certificate = x509.load_pem_x509_certificate(folder.certificate.read_bytes())
        key = load_pem_private_key(folder.key.read_bytes(), None)
    except (FileNotFoundError, ValueError, TypeError):
        return False
    return certificate.public_key() == key.public_key() and now + RENEWAL < certificate.not_valid_after_utc
