"""How `doctor` tells this hall's web service from any other: it sends a header, and only ours knows the answer.

Both values are derived from the components' secret, and nobody who lacks the question is told the answer.
"""

import hmac
from collections.abc import Mapping

from components.runtime.config.settings import Settings
from components.runtime.xmpp.keys import derived_key

HEADER = "Tablehall-Recognition"


def question_and_answer(settings: Settings) -> tuple[str, str]:
    digest = derived_key(settings, f"recognition {settings.domain}").hex()
    return digest[:32], digest[32:]


def answer(settings: Settings, request_headers: Mapping[str, str]) -> dict[str, str]:
    """The headers to add to a response: the answer if the request has the question, and otherwise none."""
    if not (asked := request_headers.get(HEADER, "")) or not asked.isascii():
        return {}
    question, reply = question_and_answer(settings)
    return {HEADER: reply} if hmac.compare_digest(asked, question) else {}
