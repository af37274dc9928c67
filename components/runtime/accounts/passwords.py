"""What a member's password may be."""

import stringprep
import unicodedata

from slixmpp.util.sasl.client import saslprep
from slixmpp.util.stringprep_profiles import StringPrepError

from components.runtime.refusals import CodedRefusal
from tablehall import Text

SHORTEST, LONGEST = 10, 200
FEWEST_DIFFERENT = 5


def prepared(typed: str) -> str | None:
    """A password after SASLprep (RFC 4013), or None if that refuses it.

    SASLprep is defined on Unicode 3.2. Clients disagree about a later character that has a plainer form, so None too.
    """
    if any(stringprep.in_table_a1(one) and unicodedata.normalize("NFKC", one) != one for one in typed):
        return None
    try:
        return str(saslprep(typed))
    except (StringPrepError, UnicodeError):
        return None


def chosen(typed: str, name: str) -> str:
    """The prepared form of a new password for this name. Raises a `Refusal` if it will not do."""
    if len(typed) > LONGEST:
        raise _unfit(Text("That password is too long. Use at most {most} characters.", most=LONGEST))
    if (password := prepared(typed)) is None:
        raise _unfit(Text("That password has a character that chat clients cannot send. Choose another."))
    if len(password) < SHORTEST:
        raise _unfit(Text("That password is too short. Use at least {least} characters.", least=SHORTEST))
    if len(set(password)) < FEWEST_DIFFERENT or password.casefold() == name or password in "01234567890":
        raise _unfit(Text("That password is too easy to guess. A few unrelated words make a good one."))
    return password


def _unfit(text: Text) -> CodedRefusal:
    return CodedRefusal("malformed", "password", text)
