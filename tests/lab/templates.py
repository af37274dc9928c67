"""The files that operators are given, filled in as an operator would."""

import re
from importlib.resources import files

TEMPLATES = files("deploy") / "templates"
MODULES = files("deploy") / "prosody"


def filled(name, replacements):
    text = (TEMPLATES / name).read_text()
    for old, new in replacements.items():
        assert old in text, f"{name} no longer holds {old!r}"
        text = text.replace(old, str(new))
    return text


def for_server(name, domain, secret, components, replacements=()):
    """An XMPP server's template. A component that it lacks is declared as its comment shows for a shard."""
    text = filled(name, {"example.org": domain, "CHANGE-THIS-SECRET": secret, **dict(replacements)})
    shown = re.search(r"(?m)^( *)(?:#|--) (.*)arbiter1(\..*\n)", text)
    others = (one for one in components if one not in ("login", "arbiter", "rooms"))
    return text.replace(shown[0], "".join(shown[1] + shown[2] + one + shown[3] for one in others))
