"""The federated lab, with settings that tell browsers of its WebSocket."""

from tests.lab.hall import Lab
from tests.lab.person import FAR, HALL


class WebLab(Lab):
    def __init__(self, folder, **options):
        super().__init__(folder, **options)
        self.servers[FAR]._components = ("probe",)  # Only a server with components has a WebSocket.
        self.site = f"http://127.0.0.1:{self._http_port}"
        section = f'web = {{ websocket = "{self.servers[HALL].websocket}", '
        self._settings.write_text(self._settings.read_text().replace("web = { ", section))
