"""What `up` does with the database before the services start. It runs as an errand."""

from components.runtime.config.settings import load
from deploy import account_links
from deploy.backups import daily
from deploy.folder import Folder
from migrations import upgrade


def prepare_database(folder: Folder) -> str:
    """Creates or upgrades the database, after a backup. Returns the lines that invite a first administrator, if any."""
    daily.before_upgrade(folder)
    upgrade(load(folder.settings).database)
    return account_links.for_first_administrator(folder)
