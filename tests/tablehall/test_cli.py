"""The `tablehall` command's exit status."""

from types import SimpleNamespace

import pytest
import typer

from tablehall import Failure, UsageError, _cli


@pytest.mark.parametrize(
    ("ending", "status"), [(typer.Exit(), 0), (Failure("No."), 1), (KeyboardInterrupt(), 1), (UsageError("No."), 2)]
)
def test_a_command_exits_with_0_1_or_2(monkeypatch, ending, status):
    def work():
        raise ending

    monkeypatch.setattr(_cli, "registered", lambda group: {"work": SimpleNamespace(load=lambda: work)})
    monkeypatch.setattr("sys.argv", ["tablehall", "work"])
    with pytest.raises(SystemExit) as exit:
        _cli.main()
    assert exit.value.code == status
