"""Which checks a hall gets, in the order of their lines, and what each needs from the others."""

from typing import Any

from deploy import own_settings
from deploy.doctor import certificates, components, data_folder, federation, guest, house, review, storage, web
from deploy.doctor.check import DEADLINE_SECONDS, Check, Concern
from deploy.doctor.hall import Hall

LEDGER_SECONDS = 120
_SHARED_SECONDS = DEADLINE_SECONDS / 2  # What others wait for is given up first, so that only it gets the blame.

Lines = list[tuple[str, Check[Any]]]


def start(hall: Hall, with_federation: bool) -> Lines:
    """Starts every check, and returns each with its name."""
    database = Check(storage.check_database, hall.settings, seconds=_SHARED_SECONDS)
    lines: Lines = [("settings", Check(_check_settings, hall))]
    is_running = True
    if hall.folder:
        lines.append(("up", running := Check(data_folder.check_running, hall.folder)))
        is_running = bool(running.result_if_any())  # If not, its ports may be another program's by now.
    lines += [
        ("database", database),
        ("files", Check(storage.check_files, hall.settings)),
        ("disk", Check(storage.check_disk, hall.settings)),
    ]
    if hall.folder:
        lines.append(("backup", Check(data_folder.check_backup, hall.folder)))
    if is_running:
        lines += _services(hall, database)
    lines.append(("ledger", Check(storage.check_ledger, hall.settings, database, seconds=LEDGER_SECONDS)))
    if is_running and (with_federation or (hall.reach and hall.reach.ports.servers)):
        lines += [("federation", Check(federation.check, hall, jid)) for jid in hall.settings.component_jids]
    return lines


def _services(hall: Hall, database: Check[str]) -> Lines:
    visit = Check(guest.visit, hall, seconds=_SHARED_SECONDS + 2)
    beats = Check(components.listen_for_beats, hall.settings, database, seconds=_SHARED_SECONDS + 2)
    url = Check(web.check_url, hall)
    return [
        *((name, Check(components.check, hall, name, beats, visit)) for name in hall.settings.components),
        ("house", Check(house.check, hall, database)),
        ("review", Check(review.check, hall, beats)),
        ("web", Check(web.check_service, hall, url)),
        ("web.url", url),
        ("metrics", Check(web.check_metrics, hall, url)),
        ("websocket", Check(guest.check_websocket, hall, visit)),
        ("namespaces", Check(guest.check_namespaces, hall, visit)),
        *(("certificate", Check(certificates.check_https, hall, site)) for site in certificates.sites(hall)),
        ("certificate", Check(certificates.check_clients, hall)),
    ]


def _check_settings(hall: Hall) -> str:
    warnings = [hall.settings.xmpp.warning, hall.settings.web.warning]
    if hall.folder:
        data_folder.check_own_settings(hall.folder)
        warnings.append(own_settings.warning(hall.folder))
    if any(warnings):
        raise Concern(" ".join(filter(None, warnings)))
    return f"they are valid, for {hall.settings.domain}."
