"""Orders and renewals against Pebble, with a plain web server in the place of the hall."""

import asyncio
import contextlib
from datetime import UTC, datetime, timedelta

import pytest
import requests.certs
from aiohttp import web
from cryptography import x509

from deploy.acme import renewer
from deploy.acme.messages import Outcome
from deploy.acme.renewer import Renewer
from deploy.acme.schedule import Schedule
from deploy.domain import names
from deploy.folder import Folder
from tablehall import Failure
from tests.lab.pebble import LOOPBACK, Pebble
from tests.lab.programs import reserve_port

NAMES = names("club.example")


@pytest.fixture
def folder(data):
    return Folder(data, NAMES[0])


@pytest.fixture
async def pebble(tmp_path, monkeypatch):
    async with Pebble(tmp_path, bad_nonces=20) as pebble:
        monkeypatch.setenv("SSL_CERT_FILE", str(pebble.own_certificate))
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", requests.certs.where())  # SSL_CERT_FILE goes before it.
        yield pebble


@contextlib.asynccontextmanager
async def serving(port, *routes):
    (app := web.Application()).add_routes(routes)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, LOOPBACK, port, reuse_address=True).start()
    try:
        yield
    finally:
        await runner.cleanup()


def proving(pebble, folder):
    folder.challenges.mkdir(parents=True, exist_ok=True)
    return serving(pebble.ports["http"], web.static("/.well-known/acme-challenge", folder.challenges))


def schedule_file(folder):
    (file,) = folder.root.glob("certificates/acme/*.json")
    return file


def change_schedule(folder, **changes):
    Schedule.read(file := schedule_file(folder)).model_copy(update=changes).write(file)


def certificate(folder):
    return x509.load_pem_x509_certificate(folder.certificate.read_bytes())


async def test_a_certificate_is_ordered_once_and_renewed_for_the_same_key(pebble, folder, capfd, monkeypatch):
    async with proving(pebble, folder):
        await Renewer(folder, pebble.directory).obtain()
        first, key = certificate(folder), folder.key.read_bytes()
        covered = first.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        assert sorted(covered.get_values_for_type(x509.DNSName)) == sorted(NAMES)
        assert "agrees to its terms of service: data:text/plain" in capfd.readouterr().err
        assert (folder.key.stat().st_mode & 0o077, list(folder.challenges.iterdir())) == (0, [])

    await (restarted := Renewer(folder, pebble.directory)).obtain()
    assert pebble.count("GET /dir") == 1
    with monkeypatch.context() as later:
        later.setattr(renewer, "names", lambda domain: [*NAMES, f"new.{domain}"])
        assert not Renewer(folder, pebble.directory).has_certificate()
    assert not Renewer(folder, f"{pebble.directory}?another").has_certificate()

    change_schedule(folder, due=datetime.now(UTC))
    renewing = asyncio.create_task(restarted.keep_fresh((reloaded := asyncio.Event()).set))
    await reloaded.wait()  # Nothing serves proofs now, so those of the first order must have been used again.
    renewing.cancel()
    assert (certificate(folder) != first, folder.key.read_bytes(), restarted.has_certificate()) == (True, key, True)
    assert "terms" not in capfd.readouterr().err

    monkeypatch.setattr(renewer, "_now", lambda: first.not_valid_after_utc + timedelta(days=1))
    assert not restarted.has_certificate()


@pytest.mark.slow
async def test_a_closed_port_is_explained_and_a_restart_does_not_order_again(pebble, folder):
    explained = r"could not verify arbiter.club.example, club.example, .* It says: .*refused.* Open port 80"
    with pytest.raises(Failure, match=explained):
        await Renewer(folder, pebble.directory).obtain()
    change_schedule(folder, paused_until=datetime.now(UTC))
    async with serving(pebble.ports["http"]):
        for _ in range(2):
            with pytest.raises(Failure, match=r"404.* Another web server may have answered.* start again after"):
                await Renewer(folder, pebble.directory).obtain()
    assert (pebble.count("GET /dir"), folder.certificate.exists()) == (2, False)


async def test_an_authority_that_nobody_vouches_for_is_sent_nothing(pebble, folder, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(Failure, match=r"is not trusted \(self.*set SSL_CERT_FILE"):
        await Renewer(folder, pebble.directory).obtain()
    assert pebble.count("GET /dir") == 0


@pytest.mark.slow
async def test_an_order_that_has_not_reached_the_authority_does_not_delay_the_next_start(pebble, folder, monkeypatch):
    with monkeypatch.context() as mistaken:
        mistaken.delenv("SSL_CERT_FILE")
        for _ in range(2):
            with pytest.raises(Failure, match=r"Then start again\.$"):
                await Renewer(folder, pebble.directory).obtain()
    schedule = Schedule.read(schedule_file(folder))
    assert (schedule.failures, schedule.paused_until > datetime.now(UTC) + timedelta(minutes=2)) == (0, True)
    async with proving(pebble, folder):
        await Renewer(folder, pebble.directory).obtain()
    assert folder.certificate.exists()


async def rate_limit(_):
    problem = {"type": "urn:ietf:params:acme:error:rateLimited", "detail": "too many\ncertificates"}
    return web.json_response(problem, status=429, headers={"Retry-After": "90000"})


async def home_page(_):
    return web.Response(text="<p>Welcome")


@pytest.mark.parametrize(
    ("answer", "words", "pause"),
    [(rate_limit, '"too many certificates". The limit', 90000), (home_page, "does not answer as ACME asks", 60)],
)
async def test_a_refusal_is_quoted_and_its_pause_is_kept(folder, answer, words, pause):
    with reserve_port() as held:
        async with serving(port := held.getsockname()[1], web.get("/", answer)):
            with pytest.raises(Failure, match=words):
                await Renewer(folder, f"http://{LOOPBACK}:{port}/").obtain()
    paused = Schedule.read(schedule_file(folder)).paused_until - datetime.now(UTC)
    assert pause - 30 < paused.total_seconds() <= pause


@pytest.mark.parametrize("outcome", [Outcome(reason="no."), Outcome(chain="not PEM")])
async def test_a_failed_renewal_leaves_the_certificate_and_is_tried_later(folder, monkeypatch, outcome):
    async def place(order):
        assert Schedule.read(schedule_file(folder)).failures == 1, "a crash now would not be counted"
        return outcome

    monkeypatch.setattr(renewer, "_place", place)
    monkeypatch.setattr(renewer, "tell_operator", (news := asyncio.Queue()).put_nowait)
    folder.certificate.parent.mkdir(parents=True)
    folder.certificate.write_text("the old one")
    renewing = asyncio.create_task(Renewer(folder, f"https://{LOOPBACK}/").keep_fresh(pytest.fail))
    assert "goes on with the old one" in await news.get()
    assert (renewing.done(), news.empty(), folder.certificate.read_text()) == (False, True, "the old one")
    renewing.cancel()
