"""A member's transfers of chips. An erasure keeps them under the pseudonym, so that the ledger still audits."""

from functools import partial

from sqlalchemy import ColumnElement, Connection, bindparam, insert, or_, select, update

from arbiter.feature.personal_data import Erasure, PersonalData, first_rows
from arbiter.store.journal import Row
from components.runtime.db import ledger
from components.runtime.db.schema import profiles, transfers
from tablehall import Json


class TransferData(PersonalData):
    """No index leads from a member to their transfers, since every hand would pay for it. So both queries scan."""

    columns = (transfers.c.source, transfers.c.target)

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        return {
            "transfers": first_rows(connection, select(transfers).where(concerns(jid)).order_by(transfers.c.id), most)
        }

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        def renamed(account: str) -> str:
            return account.removesuffix(jid) + pseudonym if account.endswith(f" {jid}") else account

        found, wallet = connection.execute(select(transfers).where(concerns(jid))).all(), ledger.wallet(jid)
        rows = [{"key": one.id, "source": renamed(one.source), "target": renamed(one.target)} for one in found]
        chips = sum(one.amount * ((one.target == wallet) - (one.source == wallet)) for one in found)
        return Erasure([partial(_hand_over, rows=rows, pseudonym=pseudonym, chips=chips)] if rows else [])


def concerns(jid: str) -> ColumnElement[bool]:
    """Whether a transfer is from or to the member's wallet, or a stack of theirs.

    The names of both end in a space and the address, which holds no space itself.
    """
    return or_(*(side.endswith(f" {jid}", autoescape=True) for side in TransferData.columns))


def _hand_over(connection: Connection, rows: list[Row], pseudonym: str, chips: int) -> None:
    """Renames the transfers, and gives the pseudonym a wallet with the chips that they add up to."""
    connection.execute(update(transfers).where(transfers.c.id == bindparam("key")), rows)
    connection.execute(insert(profiles).values(jid=pseudonym, bot=False, chips=chips, preferences={}))
