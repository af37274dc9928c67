"""Keys that every component can work out from the component secret, and nobody can without it."""

import hmac

from components.runtime.config.settings import Settings


def derived_key(settings: Settings, purpose: str) -> bytes:
    """A key of 256 bits. Each purpose has its own."""
    return hmac.digest(settings.xmpp.secret.get_secret_value().encode(), f"tablehall {purpose}".encode(), "sha256")
