"""The hall's OMEMO key, in the forms in which people and their clients check it."""

from components.runtime.config.settings import Settings
from tablehall import Json

_GROUP = 8


def describe_key(settings: Settings, device: int, digits: str) -> Json:
    """The fingerprint in groups, as clients show it, and the link by which a client marks the key as verified."""
    groups = (digits[start : start + _GROUP] for start in range(0, len(digits), _GROUP))
    link = f"xmpp:play@{settings.lobby_jid}?omemo-sid-{device}={digits}"
    return {"fingerprint": " ".join(groups), "device": device, "link": link}
