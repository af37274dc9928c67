"""What `my data` and `erase me` do with invitations and reset links. The account itself is the XMPP server's."""

from functools import partial

from sqlalchemy import Connection, delete, select, update

from arbiter.feature.personal_data import Erasure, PersonalData, first_rows
from components.runtime.db.schema import account_links
from tablehall import Json

_link = account_links.c


class LinkData(PersonalData):
    """The links that a member has made as an administrator, and those that set their password."""

    columns = (_link.made_by, _link.account)

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        shown = select(*_link["id", "kind", "made_at", "expires_at", "note"]).order_by(_link.made_at, _link.id)
        query = shown.where((_link.made_by == jid) | (_link.account == jid))
        return {account_links.name: first_rows(connection, query, most)}

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        return Erasure([partial(_erase, jid=jid, pseudonym=pseudonym)])


def _erase(connection: Connection, jid: str, pseudonym: str) -> None:
    """The invitations that they have made go on working, since others are waiting to use them."""
    connection.execute(delete(account_links).where(_link.account == jid))
    connection.execute(update(account_links).where(_link.made_by == jid).values(made_by=pseudonym, note=None))
