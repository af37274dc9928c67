"""What the machine's Prosody is configured to do, as Prosody itself reads its files."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, Self

from pydantic import BaseModel

from deploy.attach.programs import run
from deploy.folder import LOOPBACK
from deploy.prosody import lua
from tablehall import Failure
from tablehall.wire.address import Endpoint

MAIN_FILE = Path("/etc/prosody/prosody.cfg.lua")
_USUAL_PORTS = {"c2s": "5222", "component": "5347", "http": "5280"}


class Host(BaseModel):
    """A virtual host or a component."""

    name: str
    has_members: bool
    modules: set[str]


class Survey(BaseModel):
    hosts: list[Host]
    global_options: set[str]
    """The names of the options that are set for all hosts."""
    lists: dict[str, list[str]]
    """The values of those that say where it listens and where it looks for modules."""

    @classmethod
    def take(cls, main_file: Path = MAIN_FILE) -> Self:
        """Raises a `Failure` if Prosody is missing, or cannot read its configuration."""
        with TemporaryDirectory() as folder:
            (config := Path(folder, "survey.cfg.lua")).write_text(
                f"plugin_paths = {{ {lua.string(Path(__file__).parent)} }}\n"
                f'data_path = {lua.string(folder)}\ncertificates = "."\nVirtualHost "localhost"\n'
            )
            said = run("prosodyctl", "--root", "--config", config, "mod_tablehall_survey", main_file)
        return cls.model_validate_json(next(line for line in reversed(said.splitlines()) if line.startswith('{"')))

    def endpoint(self, service: Literal["c2s", "component", "http"]) -> Endpoint:
        """Where this machine reaches one of Prosody's services. Raises a `Failure` if that is turned off."""
        shared = "interfaces" if service == "c2s" else "local_interfaces"
        interfaces = self.lists.get(f"{service}_interfaces", self.lists.get(shared, [LOOPBACK]))
        ports = self.lists.get(f"{service}_ports", [_USUAL_PORTS[service]])
        if not (interfaces and ports and ports[0].isdecimal()):
            usual = f"{service}_ports = {{ {_USUAL_PORTS[service]} }}"
            raise Failure(f"the hall needs Prosody's {service} port. In {MAIN_FILE}, give it an interface and {usual}.")
        if {"*", "0.0.0.0", LOOPBACK} & set(interfaces):
            return Endpoint(LOOPBACK, int(ports[0]))
        return Endpoint("::1" if "::" in interfaces else interfaces[0], int(ports[0]))

    @property
    def modules(self) -> Path:
        """The folder for added modules. Raises a `Failure` if there is none."""
        if not (paths := self.lists.get("plugin_paths")):
            line = 'plugin_paths = { "/usr/local/lib/prosody/modules" }'
            raise Failure(f"Prosody has no folder for added modules. At the top of {MAIN_FILE}, add: {line}")
        return MAIN_FILE.parent / paths[0]
