"""What a shard does before it takes on any table."""

from contextlib import closing

from arbiter.live import warm_up
from arbiter.service import Arbiter
from arbiter.store.lease import Lease
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from migrations import upgrade
from tablehall import game_names


async def test_a_shard_has_started_every_game_before_it_asks_for_its_lease(tmp_path, monkeypatch):
    steps, take = [], Lease.take
    monkeypatch.setattr(warm_up, "_start_one", steps.append)
    monkeypatch.setattr(Lease, "take", lambda *arguments: steps.append("lease") or take(*arguments))
    upgrade(url := f"sqlite:///{tmp_path / 'hall.db'}")
    settings = Settings(domain="hall.example", shards=1, xmpp={"secret": "unused"}).for_shard(1)

    with closing(Database(url)) as database:
        await (shard := Arbiter(settings, database, lambda stanza: None)).start()
        await shard.stop()

    assert steps == [*game_names(), "lease"]
