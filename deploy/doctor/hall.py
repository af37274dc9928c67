"""The hall that is examined: its settings, and for one that `up` runs, its folder and where it listens."""

from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from components.runtime.config import environment
from components.runtime.config.settings import Settings, load
from deploy.folder import Folder
from deploy.reach import Reach
from tablehall import Failure


@dataclass(frozen=True)
class Hall:
    settings: Settings
    folder: Folder | None = None
    reach: Reach | None = None

    @property
    def private_address(self) -> str | None:
        """Where to try the hall's names in place of DNS, if `up` runs it on loopback."""
        if self.reach and ip_address(address := self.reach.addresses[0]).is_loopback:
            return address
        return None

    def how_to_start(self, service: str) -> str:
        """A sentence of advice for a service that does not run."""
        if self.folder:
            return f"`up` should have started it again. See why not in {self.folder.log}."
        return f"Start it, as with 'systemctl restart tablehall@{service}', and if it stops again, read its log."

    def advice(self, for_own_server: str) -> str:
        """Advice about a setting or a server, which in a hall that `up` runs are not the operator's to edit."""
        return f"See {self.folder.log}, and start `up` again." if self.folder else for_own_server


def from_folder(data: Path | None) -> Hall:
    """The hall that `up` last ran in a folder. Like `up`, this ignores the environment's settings."""
    environment.clear()
    folder = Folder(data)
    try:
        reach = Reach.from_json(folder.reach.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        advice = "Start `tablehall up` there, or name the hall with --data DIR or --config FILE."
        raise Failure(f"no hall is running in {folder.root}. {advice}") from None
    except OSError as error:
        raise Failure(f"cannot read {folder.root}: {error.strerror}. Run this as the user who runs `up`.") from None
    return Hall(load(folder.settings), folder, reach)
