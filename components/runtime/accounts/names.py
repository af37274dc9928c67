"""What a new member may be called."""

import re
import unicodedata
from collections.abc import Iterable

from confusable_homoglyphs.categories import unique_aliases

from components.runtime.accounts.store import MOST_NAME_BYTES
from components.runtime.lookalikes import claims_authority, look_alike, skeleton, skeletons
from components.runtime.refusals import CodedRefusal
from tablehall import Text
from tablehall.wire import address

SHORTEST, LONGEST = 2, 24
_RESERVED = (
    *("hall", "house", "play", "lobby", "rooms", "login", "bot", "me", "you", "anyone", "everyone", "anonymous"),
    *("root", "abuse", "security", "postmaster", "hostmaster", "webmaster", "xmpp"),  # RFC 2142 and RFC 6120.
)
_WRITTEN_TOGETHER = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})  # UTS #39 §5.1.


def normalised(typed: str, domain: str) -> str | None:
    """The name of the account on `domain` that someone means by a name or a full address. None if it can be none."""
    typed = typed.strip()
    jid = address.normalise(typed if "@" in typed else f"{typed}@{domain}") if typed.isprintable() else None
    name = address.local(jid or "")
    return name if name and jid == f"{name}@{domain}" else None


def chosen(typed: str, domain: str) -> str:
    """The normal form of a name that someone has typed for a new account. Raises a `Refusal` if it will not do."""
    name = normalised(typed, domain) or ""
    letters = "".join("a" if unicodedata.category(one)[0] in "LM" else one for one in name)
    if not name[:1].isalpha() or not re.fullmatch(r"[a0-9]+([._-][a0-9]+)*", letters):
        raise _unfit(Text("A name is one word that starts with a letter. It may have digits, and . _ or - inside it."))
    if not SHORTEST <= len(name) <= LONGEST or len(name.encode()) > MOST_NAME_BYTES:
        text = Text("That name is too short or too long. Use {least} to {most} letters.", least=SHORTEST, most=LONGEST)
        raise _unfit(text)
    scripts = unique_aliases(name) - {"COMMON", "INHERITED"}
    if len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER):
        raise _unfit(Text("That name mixes alphabets. Write it in one."))
    is_guests = any(one.startswith(skeleton("guest")) for one in skeletons(name))
    if is_guests or claims_authority(name) or any(look_alike(name, reserved) for reserved in _RESERVED):
        raise _unfit(Text("That name is kept for the hall itself. Choose another."))
    return name


def require_distinct(name: str, taken: Iterable[str]) -> None:
    """Raises a `Refusal` if a name is among those that are taken, or could pass for one of them."""
    own = skeletons(name)
    if alike := {other for other in taken if not own.isdisjoint(skeletons(other))}:
        if name in alike:
            raise taken_already()
        raise CodedRefusal("illegal", "name", Text("That name looks too much like someone else's. Choose another."))


def taken_already() -> CodedRefusal:
    return CodedRefusal("illegal", "name", Text("That name is taken. Choose another, or sign in if it is yours."))


def _unfit(text: Text) -> CodedRefusal:
    return CodedRefusal("malformed", "name", text)
