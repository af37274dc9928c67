"""slixmpp's addresses, imported without Pygments.

If it finds Pygments, slixmpp loads it only to colour its debug log, which costs each of a hall's processes 3 MB.
"""

import sys

if _hidden := "pygments" not in sys.modules:
    sys.modules["pygments"] = None  # type: ignore[assignment]
try:
    from slixmpp.jid import JID, InvalidJID
finally:
    if _hidden:
        del sys.modules["pygments"]

__all__ = ["JID", "InvalidJID"]
