"""What the processes of `up` must not import. Each of these libraries costs megabytes for as long as one lives."""

import subprocess
import sys

import pytest

NEVER = {"acme", "alembic", "numpy", "pygments", "requests", "rich"}
GAMES = {"chess", "pokerkit"}
NOT_A_SERVER = {"aiohttp", "cryptography"}


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [
        ("deploy.up", {"aiohttp", "sqlalchemy", *GAMES}),
        ("deploy.front.__main__", {"cryptography", "pydantic", "slixmpp", "sqlalchemy", "typer", *GAMES}),
        ("deploy.serve, arbiter.service, components.rooms.service", NOT_A_SERVER | GAMES),
        (
            "deploy.together, components.web.service, login.service, components.house.service, "
            "components.review.service",
            {"cryptography", "typer", *GAMES},
        ),
        (
            "components.runtime.worker_process, components.web.drawing, components.web.export_pages, "
            "components.web.replay",
            {"typer", *NOT_A_SERVER, *GAMES},
        ),
    ],
    ids=["supervisor", "front", "arbiter and rooms", "together", "worker"],
)
def test_a_process_loads_no_heavy_library_that_it_does_not_use(modules, unwanted):
    program = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert (NEVER | unwanted).intersection(loaded) == set()
