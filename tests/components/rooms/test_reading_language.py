"""Rooms tells the arbiter of a client's language, and labels what it passes on with the reader's."""

import pytest
from sqlalchemy import insert

from components.runtime.db.schema import languages
from components.runtime.languages import LanguageHeard, LanguageSet, Wishes
from components.runtime.xmpp.room_notes import Admit, Announce, Knock, Tell
from tablehall import Notice
from tablehall.wire.protocol import MUC
from tests.components.rooms.scene import ANA, BEN, SAM, TABLE, TIA, part

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
ANAS = "ana@far.example"


@pytest.fixture(autouse=True)
def _german(install_catalogue):
    install_catalogue("de")


async def test_a_new_language_is_reported_ahead_of_the_join_and_a_known_one_is_not(scene):
    join = f"<presence from='{ANA}' to='{TABLE}/ana' xml:lang='de-CH'><x xmlns='{MUC}'/></presence>"
    scene.wire.feed(join)
    assert scene.wire.notes() == [LanguageHeard(jid=ANAS, code="de"), Knock(room="k3", jid=ANA)]
    scene.wire.note(LanguageSet(jid=ANAS, wishes=Wishes(heard="de")))
    scene.wire.feed(join)
    assert scene.wire.notes() == [Knock(room="k3", jid=ANA)]


async def test_the_update_in_the_history_is_shown_only_to_those_who_read_its_language(scene):
    scene.gather(ANA)
    scene.update(part(None, "Brett").model_copy(update={"language": "de"}))
    assert scene.wire.take(ANA)[0].get(LANG) == "de"
    for device, language in ((SAM, "de"), (TIA, "en")):
        scene.knock(device)
        scene.wire.note(Admit(room="k3", jid=device, subject="", playing=[], language=language))
    assert ["arbiter: Brett" in scene.heard(device) for device in (SAM, TIA)] == [True, False]


async def test_a_notice_has_the_stored_language_of_its_reader(scene):
    scene.gather(ANA, BEN)
    rooms, notice = scene.wire.component, Notice.of("seek", "Partie gesucht")
    await rooms._database.run(lambda db: db.execute(insert(languages).values(jid=ANAS, chosen="de")))
    await rooms.languages.reload(rooms._database.browse)
    scene.wire.note(Announce(room="k3", jids=[ANA], about=SAM, notice=notice))
    for device in (ANA, BEN):
        scene.wire.note(Tell(room="k3", jid=device, notice=notice))
    assert [[one.get(LANG) for one in scene.wire.take(device)] for device in (ANA, BEN)] == [["de", "de"], [None]]
