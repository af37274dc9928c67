"""Tables on disk."""

import json

import numpy as np
import pytest

from games.poker.limit.registry import TRAINED
from games.poker.limit.tables import SHIPPED, VERSION, TrainedTable, read_table, write_table
from games.poker.limit.training.run import ROUNDS
from tablehall import Refusal


def test_the_shipped_tables_are_small_and_made_by_the_default_training():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10_000_000
    headers = {name: read_table(SHIPPED / f"{name}.npz", name).header for name in TRAINED}
    assert {name: (header["seed"], header["rounds"]) for name, header in headers.items()} == {
        name: (0, rounds) for name, rounds in ROUNDS.items()
    }


def test_a_table_reads_back_but_only_for_its_own_agent(tmp_path):
    write_table(path := tmp_path / "dqn.npz", TrainedTable({"agent": "dqn"}, {"weights": np.arange(3)}))
    header, arrays = read_table(path, "dqn")
    assert (header, arrays["weights"].tolist()) == ({"agent": "dqn", "version": VERSION}, [0, 1, 2])
    with pytest.raises(Refusal, match="trained for dqn, not for cfr"):
        read_table(path, "cfr")


@pytest.mark.parametrize(
    ("version", "weights", "complaint"),
    [(VERSION + 1, np.zeros(1), f"has version {VERSION + 1}"), (VERSION, np.array([{}]), "is not a table")],
)
def test_another_version_or_a_pickled_object_is_refused(tmp_path, version, weights, complaint):
    header = np.frombuffer(json.dumps({"agent": "dqn", "version": version}).encode(), np.uint8)
    np.savez(tmp_path / "dqn.npz", header=header, weights=weights)
    with pytest.raises(Refusal, match=complaint):
        read_table(tmp_path / "dqn.npz", "dqn")


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-40], lambda data: data[:900] + bytes(50) + data[950:]]
)
def test_a_damaged_table_is_refused(tmp_path, damage):
    (path := tmp_path / "dqn.npz").write_bytes(damage((SHIPPED / "dqn.npz").read_bytes()))
    with pytest.raises(Refusal, match="is damaged"):
        read_table(path, "dqn")
