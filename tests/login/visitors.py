"""What the tests of login send it, and read of its news."""

from tablehall.wire.protocol import CHESSPARK
from tests.components.runtime.wire import LOGIN

ANA, BEN, STATS = "ana@far.example/phone", "ben@far.example/desk", "stats.hall.example"


def presence(login, jid, type=None, content=""):
    login.feed(f"<presence from='{jid}' to='{LOGIN}' {f'type={type!r}' if type else ''}>{content}</presence>")


def news(login, to=STATS):
    return [(each.tag.removeprefix(f"{{{CHESSPARK}}}"), each.get("jid")) for sent in login.take(to) for each in sent]
