"""The accounts that `up` and `account add` write into the data folder."""

from components.runtime.accounts.store import AccountStore
from deploy.folder import Folder

HOUSE = ("hazel", "juniper", "linden", "rowan", "willow")


def store(folder: Folder, name: str, password: str, *, replace: bool = False) -> None:
    """Stores the keys of a password that has been through SASLprep. Raises `FileExistsError` unless `replace`."""
    AccountStore(folder.prosody_data, folder.domain).write(name, password, replace=replace)
