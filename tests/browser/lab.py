"""The federated lab, with settings that tell browsers of its WebSocket."""

from tests.lab.hall import Lab
from tests.lab.person import FAR, HALL
from tests.lab.programs import require


class WebLab(Lab):
    def __init__(self, folder, **options):
        require("chromium")
        super().__init__(folder, **options)
        self.site = f"http://127.0.0.1:{self._http_port}"
        section = f'web = {{ websocket = "{self.servers[HALL].websocket}", '
        self._settings.write_text(self._settings.read_text().replace("web = { ", section))


async def opponent_from_afar(lab, visitor):
    """Someone in a chat client on the other server, against whom the visitor has played 1. f3 e5."""
    ben = await lab.person("ben", FAR)
    ben.says("seek chess 5+3 black")
    await visitor.presses("Join")
    await visitor.types("Move", "f3")
    await ben.hears("1. f3")
    ben.says("e5")
    await visitor.has_moves("f3 e5")
    return ben
