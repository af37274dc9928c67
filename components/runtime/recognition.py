"""How `doctor` tells this hall's web service from any other: it sends a header, and only ours knows the answer.

Both words are derived from the components' secret, and nobody who lacks the question is told the answer.
"""

import hmac
from collections.abc import Mapping

from components.runtime.config.settings import Settings

HEADER = "Tablehall-Recognition"


def words(settings: Settings) -> tuple[str, str]:
    """The question and its answer."""
    secret = settings.xmpp.secret.get_secret_value().encode()
    digest = hmac.digest(secret, f"tablehall recognition {settings.domain}".encode(), "sha256").hex()
    return digest[:32], digest[32:]


def answer(settings: Settings, request_headers: Mapping[str, str]) -> dict[str, str]:
    """The headers to add to a response: the answer if the request has the question, and otherwise none."""
    if not (asked := request_headers.get(HEADER, "")) or not asked.isascii():
        return {}
    question, reply = words(settings)
    return {HEADER: reply} if hmac.compare_digest(asked, question) else {}
