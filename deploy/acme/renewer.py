"""Keeps a good certificate in the data folder: orders the first, and renews it while the hall runs.

A renewal keeps the key and replaces only the chain, in one step. So whoever reads the two files always finds a pair.
"""

import asyncio
import hashlib
from asyncio.subprocess import PIPE
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from components.runtime.private_files import write_private
from deploy.acme.messages import Order, Outcome
from deploy.acme.schedule import PAUSES, Schedule
from deploy.child import python
from deploy.domain import names
from deploy.folder import Folder
from deploy.logs import tell_operator
from tablehall import Failure

LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"
LONGEST_SLEEP = 600  # Seconds. A sleep does not notice that the date was set, or that the machine was suspended.


class Renewer:
    """The source of a hall's certificate: one for all its names, from the authority at `directory`.

    While it orders, a web server on port 80 must serve the files in `Folder.challenges`.
    """

    def __init__(self, folder: Folder, directory: str) -> None:
        self._folder = folder
        # Each domain and authority has its own files, so no certificate or pause carries over from a trial or a typo.
        digest = hashlib.sha256(f"{folder.domain} {directory}".encode()).hexdigest()[:12]
        stem = folder.certificate.parent / "acme" / digest
        self._schedule_file = stem.with_suffix(".json")
        self._order = Order(
            directory=directory,
            names=names(folder.domain),
            account_key=stem.with_suffix(".account"),
            key=folder.key,
            challenges=folder.challenges,
        )

    def has_certificate(self) -> bool:
        """Whether the folder holds this authority's last certificate, and the hall can show it."""
        try:
            certificate = self._check(self._folder.certificate.read_bytes())
        except (FileNotFoundError, ValueError, TypeError):
            return False
        return f"{certificate.serial_number:x}" == self._schedule().serial

    async def obtain(self) -> None:
        """Orders a certificate unless the folder has one. Raises a `Failure` that says why there is none."""
        if self.has_certificate():
            return
        schedule = self._schedule()
        pause = timedelta(0) if schedule.unreached else schedule.paused_until - _now()
        if pause > PAUSES[0]:
            raise Failure(f"no certificate, and none was ordered now. The last order failed: {self._explain()}")
        if (seconds := pause.total_seconds()) > 0:
            tell_operator(f"The last order failed a moment ago, so the next waits for {seconds:.0f} s.")
            await asyncio.sleep(seconds)
        tell_operator(f"Ordering a certificate for {', '.join(self._order.names)}.")
        if not await self._try():
            raise Failure(f"no certificate: {self._explain()}")

    def _explain(self) -> str:
        """Why the last order has failed, and when to start again."""
        schedule = self._schedule()
        if schedule.unreached:
            return f"{schedule.reason} Then start again."
        return (
            f"{schedule.reason} To keep within the authority's limits, start again after"
            f" {_show(schedule.paused_until)}, or first delete {self._schedule_file}"
        )

    async def keep_fresh(self, on_renewal: Callable[[], None]) -> None:
        """Renews the certificate whenever it is due, and then calls `on_renewal`. Runs until cancelled."""
        while True:
            await self._wait_until_due()
            if await self._try():
                on_renewal()
                continue
            schedule = self._schedule()
            tell_operator(
                f"The certificate was not renewed: {schedule.reason} The hall goes on with the old one, which is good"
                f" until {_show(schedule.expires)}, and tries again at {_show(schedule.paused_until)}."
            )

    async def _wait_until_due(self) -> None:
        while True:
            schedule = self._schedule()
            if (seconds := (max(schedule.due, schedule.paused_until) - _now()).total_seconds()) <= 0:
                return
            await asyncio.sleep(min(seconds, LONGEST_SLEEP))

    async def _try(self) -> bool:
        """Places an order, and stores its outcome. Returns whether there is a new certificate."""
        before = self._schedule()
        # Until it is known to have succeeded, it counts as failed. The hall may be killed meanwhile.
        before.failed("the last order was cut short.", _now()).write(self._schedule_file)
        _ensure_key(self._order.account_key)
        _ensure_key(self._order.key)
        outcome = await _place(self._order)
        if not outcome.reached:
            before.missed(outcome.reason, _now()).write(self._schedule_file)
            return False
        if not outcome.chain:
            before.failed(outcome.reason, _now(), outcome.retry_after).write(self._schedule_file)
            return False
        try:
            certificate = self._check(outcome.chain.encode())
        except ValueError as error:
            before.failed(f"the authority's certificate is of no use: {error}.", _now()).write(self._schedule_file)
            return False
        write_private(self._folder.certificate, outcome.chain)
        expires = certificate.not_valid_after_utc
        (after := Schedule.issued(f"{certificate.serial_number:x}", _now(), expires)).write(self._schedule_file)
        tell_operator(f"The new certificate is good until {_show(expires)}, and will be renewed at {_show(after.due)}.")
        return True

    def _check(self, chain: bytes) -> x509.Certificate:
        """The first certificate of a chain. Raises a `ValueError` that says why, if the hall cannot show it."""
        certificate = x509.load_pem_x509_certificates(chain)[0]
        if certificate.public_key() != load_pem_private_key(self._folder.key.read_bytes(), None).public_key():
            raise ValueError("it is for another key")
        lists = [one.value for one in certificate.extensions if isinstance(one.value, x509.SubjectAlternativeName)]
        if lacking := set(self._order.names).difference(*(one.get_values_for_type(x509.DNSName) for one in lists)):
            raise ValueError(f"it lacks {', '.join(sorted(lacking))}")
        if certificate.not_valid_after_utc <= _now():
            raise ValueError("it has expired, unless this machine's date is wrong")
        return certificate

    def _schedule(self) -> Schedule:
        return Schedule.read(self._schedule_file)


async def _place(order: Order) -> Outcome:
    """Runs `deploy.acme.order`, which ends with its caller if that is cancelled."""
    process = await asyncio.create_subprocess_exec(
        *python("deploy.acme.order"), stdin=PIPE, stdout=PIPE, process_group=0
    )
    try:
        answer, _ = await process.communicate(order.model_dump_json().encode())
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        return Outcome(reason=f"the process that places the order ended with status {process.returncode}.")
    return Outcome.model_validate_json(answer)


def _ensure_key(file: Path) -> None:
    """Makes a private key, unless the file holds one that can be read."""
    try:
        load_pem_private_key(file.read_bytes(), None)
    except (FileNotFoundError, ValueError, TypeError):
        key = ec.generate_private_key(ec.SECP256R1())
        write_private(file, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode())


def _show(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def _now() -> datetime:
    return datetime.now(UTC)
