"""Writes the files from which the children of `up` start."""

import secrets
from datetime import UTC, datetime

from components.runtime.private_files import write_private
from deploy import certificate, own_settings
from deploy.folder import Folder
from deploy.front.settings import FrontSettings
from deploy.prosody import accounts, config
from deploy.reach import Reach, Scope, endpoint


def write_for_front(folder: Folder, reach: Reach) -> None:
    """Writes the front's settings. It stores no address, so the folder can still take another domain."""
    assert reach.ports.http
    settings = FrontSettings(
        addresses=list(reach.addresses),
        http_port=reach.ports.http,
        https_port=reach.ports.https,
        url=reach.url,
        websocket=reach.websocket,
        inner_web=f"http://{endpoint(reach.inside, reach.ports.web)}",
        inner_websocket=reach.inner_websocket,
        certificate=str(folder.certificate),
        key=str(folder.key),
        challenges=str(folder.challenges),
    )
    write_private(folder.front_settings, settings.to_json())


def write_for_hall(folder: Folder, reach: Reach) -> None:
    """Binds the folder to its domain, and writes the house's accounts, Prosody's configuration and the hall's settings.

    Only the child processes need the secret and the house's password, so each run makes new ones.
    """
    secret, password = secrets.token_urlsafe(32), secrets.token_urlsafe(32)
    folder.remember_domain()
    if reach.scope is not Scope.PUBLIC:
        certificate.ensure(folder, datetime.now(UTC))
    for name in accounts.HOUSE:
        accounts.store(folder, name, password, replace=True)
    write_private(folder.reach, reach.to_json())
    write_private(folder.prosody_config, config.render(folder, reach, secret))
    house = ", ".join(f'"{name}@{folder.domain}"' for name in accounts.HOUSE)
    # A page that comes over the local network finds the front's WebSocket at its own origin.
    websocket = reach.inner_websocket if reach.scope is Scope.LAN else reach.websocket
    settings = f"""\
# Written afresh by each `tablehall up`.
domain = "{folder.domain}"
database = "sqlite:///../hall.db"

[xmpp]
host = "{reach.inside}"
port = {reach.ports.components}
secret = "{secret}"

[web]
listen = "{endpoint(reach.inside, reach.ports.web)}"
url = "{reach.url}"
websocket = "{websocket}"

[house]
accounts = [{house}]
password = "{password}"
server = "{endpoint(reach.inside, reach.ports.clients)}"
"""
    write_private(folder.settings, settings + own_settings.SECTIONS)
