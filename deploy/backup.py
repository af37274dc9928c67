"""`tablehall backup` and `tablehall restore`, for the hall that `up` runs and for one beside an existing server.

What they need is imported late, because SQLAlchemy is slow to import and `--help` loads every command.
"""

from pathlib import Path
from typing import Annotated

import typer

from components.runtime.config.settings import load
from deploy.backups.kinds import Kind, kind_of
from deploy.options import Config, Data, means_settings
from tablehall import UsageError

User = Annotated[
    str | None,
    typer.Option(
        "--owner", metavar="USER", help="As root: the user who runs the hall.", show_default="the folder's owner"
    ),
]


def backup(file: Annotated[Path, typer.Argument(help="A new file.")], data: Data = None, config: Config = None) -> None:
    """Copy a hall to a file, even while it runs: all of `up`'s folder, or with --config the database."""
    if means_settings(data, config):
        _back_up_database(file, config)
    else:
        _back_up_folder(file, data)


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` or `up` wrote.")],
    data: Data = None,
    config: Config = None,
    owner: User = None,
) -> None:
    """Bring a hall back from a backup. It never overwrites one."""
    by_settings, kind = means_settings(data, config), kind_of(file)
    if by_settings:
        _restore_database(file, kind, config, owner)
    else:
        _restore_folder(file, kind, data, owner)
    print("Games go on from the moment of the backup. Bans and erasures made since then must be made again.")


def _back_up_database(file: Path, config: Path | None) -> None:
    from deploy.backups.database import write_backup

    program = write_backup(load(config).database, file)
    print(f"The database is copied to {file}. It holds keys and the decks of live hands, so keep it private.")
    print(f"It is restored with {program}, or with 'tablehall restore'.")


def _back_up_folder(file: Path, data: Path | None) -> None:
    from deploy.backups import archive
    from deploy.folder import Folder

    folder = Folder(data)
    for link in archive.pack(folder, file):
        print(f"The link {link} is left out. Copy what it leads to yourself.")
    print(f"The hall in {folder.root} is copied to {file}. It holds keys, accounts and decks, so keep it private.")
    print("It is restored with 'tablehall restore'.")


def _restore_folder(file: Path, kind: Kind, data: Path | None, asked_owner: str | None) -> None:
    from deploy import start_command
    from deploy.backups import archive
    from deploy.folder import Folder

    if kind is not Kind.FOLDER:
        raise UsageError(f"{file} is a database, and not a whole hall. If 'backup --config' wrote it, use --config.")
    folder = Folder(data)
    manifest, owner = archive.unpack(file, folder, asked_owner)
    moment = f"{manifest.made.astimezone():%Y-%m-%d at %H:%M}"
    start = start_command.recall(folder)
    print(f"The hall is restored as it was on {moment}. As the user {owner.name}, start it with:  {start}")
    if not folder.flags.exists():
        print("Add any other flags that it was started with, such as --lan or --certificate.")


def _restore_database(file: Path, kind: Kind, config: Path | None, asked_owner: str | None) -> None:
    from components.runtime.db.database import connect
    from deploy.backups import owners, postgresql, sessions, sqlite
    from migrations import upgrade

    if kind is Kind.FOLDER:
        raise UsageError(f"{file} is an archive, and not a database. If it is a hall that `up` ran, use --data.")
    engine = connect(url := load(config).database)
    if (kind is Kind.SQLITE) != (engine.name == "sqlite"):
        needed = "sqlite:///FILE" if kind is Kind.SQLITE else "postgresql://USER@HOST/NAME"
        raise UsageError(f"{file} is from the other kind of database. Set 'database' to {needed}.")
    if kind is Kind.SQLITE:
        database = Path(engine.url.database or "")
        owner = owners.choose(database.parent, asked_owner)
        for log in sqlite.restore(file, database, owner):
            print(f"The log of an earlier database was in the way, and is now {log}.")
        print(f"The database is restored to {database}, for the user {owner.name}. Start the services.")
        return
    try:
        postgresql.restore(file, kind, engine)
    finally:
        engine.dispose()
    sessions.delete_sessions(url)
    upgrade(url)
    print("The database is restored. Start the services.")
