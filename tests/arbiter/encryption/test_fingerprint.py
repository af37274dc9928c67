"""The hall's fingerprint, in chat and on the front page."""

import pytest
from aiohttp.test_utils import TestClient, TestServer

from arbiter.commands.personal import fingerprint_and_encryption
from components.web.service import application
from tablehall import Refusal
from tests.arbiter.encrypting import encrypting
from tests.arbiter.stage import DESK


async def test_the_command_and_the_page_give_the_fingerprint_that_a_client_sees(hall):
    async with TestClient(TestServer(application(hall.settings, hall.database))) as web:
        assert await (await web.get("/archive/fingerprint")).json() is None
        ana = await encrypting(hall, "ana")
        [seen], [device] = await ana.device.meet(DESK), await ana.device.get_device_information(DESK)
        page = await (await web.get("/archive/fingerprint")).json()
    assert seen in await ana.says("fingerprint")
    link = f"xmpp:{DESK}?omemo-sid-{device.device_id}={seen.replace(' ', '')}"
    assert page.pop("code").startswith("data:image/svg+xml")
    assert (
        page
        == (await ana.commands("fingerprint")).data
        == {"fingerprint": seen, "device": device.device_id, "link": link}
    )


async def test_a_hall_without_the_extra_says_that_it_has_none(hall, monkeypatch):
    monkeypatch.setattr(fingerprint_and_encryption, "has_omemo", lambda: False)
    with pytest.raises(Refusal, match="no encrypted play"):
        await (await hall.person("ana")).commands("fingerprint")
