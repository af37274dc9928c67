"""An empty hall's database, for the many tests that are not about migrations."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import migrations


@cache
def _empty_sqlite():
    with TemporaryDirectory() as folder:
        migrations.upgrade(f"sqlite:///{(file := Path(folder, 'hall.db'))}")
        return file.read_bytes()


def migrated(url):
    """Brings a database up to date. A new SQLite file is a copy, which is far quicker."""
    file = Path(url.removeprefix("sqlite:///"))
    if url.startswith("sqlite") and not file.exists():
        file.write_bytes(_empty_sqlite())
    else:
        migrations.upgrade(url)
