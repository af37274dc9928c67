"""The page in a made-up language, at a hall that has only that beside English.

It goes by the code of Russian, so that dates and lists have no Latin letters, and plurals have three forms.
"""

import os
import re

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from playwright.async_api import expect

from components.runtime.config import own_file
from components.runtime.config.settings import load
from deploy.folder import Folder
from tablehall.locales.faults import as_forms
from tablehall.locales.upkeep import Project
from tests.browser.visitor import PLAY, SIZES
from tests.deploy.running import Up
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD
from tests.pseudo_language import PSEUDO, english_in

circled = PSEUDO.gettext

_WORDS = """() => {
    const SPOKEN = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
    return [document.title, ...[...document.querySelectorAll("body > div *:not(kbd, code)")].flatMap((one) => [
        ...[...one.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...SPOKEN.map((name) => one.getAttribute(name) ?? ""),
    ])];
}"""
# Addresses, members' names, ids and the letters of a nameless guest, moves and positions, and proper names.
_NO_LANGUAGE = re.compile(r"\S*@\S+|\S*[\d/]\S*|\b[A-F]{4}\b|Tablehall|Dice|Nim|English|PGN|PHH|localhost")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("up"))


@pytest.fixture(scope="module")
def up(folder, tmp_path_factory):
    require("chromium")
    require("prosody")
    catalog, place = Catalog("ru", language_team="Русский", fuzzy=False), tmp_path_factory.mktemp("locales")
    for message in Project.of_hall().template:
        if message.id:
            words = circled(as_forms(message.id)[-1])
            forms = tuple(f"{words}{mark}" for mark in "¹²³") if message.pluralizable else words
            catalog.add(message.id, forms, message.locations, context=message.context)
    with (place / "ru.po").open("wb") as file:
        write_po(file, catalog)
    (place / "sitecustomize.py").write_text(
        "import pathlib, tablehall.locales\ntablehall.locales.FOLDER = pathlib.Path(__file__).parent\n"
    )
    path = os.pathsep.join(filter(None, [str(place), os.environ.get("PYTHONPATH")]))
    with Up(folder.root, env=os.environ | {"PYTHONPATH": path}) as running:
        yield running


async def english_on(visitor, *, once):
    """What is in English, when something that matches the selector `once` has come."""
    await expect(visitor.page.locator(once).first).to_be_visible()
    await expect(visitor.page.get_by_text(circled("Loading…"))).to_have_count(0)
    return {words for words in await visitor.page.evaluate(_WORDS) if english_in(_NO_LANGUAGE.sub("", words))}


async def speaks(visitor, code):
    await expect(visitor.page.locator("html")).to_have_attribute("lang", code)
    await expect(visitor.page.locator(".account .dot.on")).to_be_visible()


@pytest.mark.slow
async def test_the_main_screens_have_no_english(visit, member, folder):
    ana, ben, page = await member("ana"), await member("ben"), await visit(locale="ru-RU")
    own_file.add_admin(load(folder.settings), ana.bare)
    await page.opens()
    await page.page.locator(".account").click()
    english = await english_on(page, once="dialog")
    await page.page.get_by_label(circled("Name or address")).fill(ana.bare)
    async with page.page.expect_event("load"):
        await page.types(circled("Password"), PASSWORD)

    await ben.commands("seek chess 5+3 black rated", PLAY)
    await page.presses(circled("Custom game"))
    await expect(page.button(circled("Join"))).to_be_attached()
    english |= await english_on(page, once="dialog")
    await page.page.keyboard.press("Escape")
    await page.presses(circled("Join"))
    english |= await english_on(page, once="cg-board")
    state = await ben.sees(status="playing")
    for seq, (own, other) in enumerate([("f2 f3", "e5"), ("g2 g4", "Qh4")]):
        await expect(page.page.locator(".moves button")).to_have_count(2 * seq)
        await page.taps(*own.split())
        await ben.acts(other, await ben.sees(lambda now, seq=seq: now.seq == state.seq + 2 * seq + 1))
    english |= await english_on(page, once=".standing.over")

    for path, once in {
        f"/games/{state.table}": ".verdict",
        f"/players/{ana.bare}/profile": ".listing li",
        "/leaderboards": ".pills",
        "/tournaments": "h1",
        "/clubs": "h1",
        "/account": "form",
        "/admin?tab=members": ".entries li",
        "/admin?tab=invitations": "form",
        "/games/nowhere": "[role=alert]",
    }.items():
        await page.opens(path)
        english |= await english_on(page, once=once)

    await page.opens()
    await ben.commands(f"challenge {ana.bare} poker", PLAY)
    english |= await english_on(page, once=".waiting li")
    await page.presses(circled("Accept"))
    english |= await english_on(page, once=".acting")
    assert english == set()


@pytest.mark.slow
async def test_a_choice_on_the_page_is_the_accounts_and_one_in_chat_is_the_pages(visit, member):
    in_chat, phone = await member("ana"), await visit(viewport=SIZES["phone"])
    await phone.opens()
    await phone.signs_in(in_chat.bare, PASSWORD)
    await expect(globe := phone.page.locator("header .language")).to_be_in_viewport(ratio=1)
    await globe.click()
    await phone.finds_it_usable("languages")
    await phone.presses("Русский")
    await speaks(phone, "ru")
    await expect(phone.page.locator(".online")).to_contain_text(re.compile(r"^\s*([2-4]\D+²|([5-9]|1\d)\D+³)"))
    assert phone.page.url == f"{phone.site}/"
    in_chat.says("chips", PLAY)
    await in_chat.hears(circled("chips"))

    in_chat.says("language en", PLAY)
    await speaks(phone, "en")
    await phone.sees("Quick pairing")


@pytest.mark.slow
async def test_a_page_whose_catalogue_does_not_come_is_in_english(visit):
    ana = await visit(locale="ru")
    await ana.page.route("**/languages/ru.json", lambda route: route.abort())
    await ana.opens()
    await speaks(ana, "en")
    await ana.sees("Quick pairing")
