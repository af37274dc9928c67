"""One `tablehall up` and one Chromium for all the browser's tests. Each visitor has a new, empty profile in it."""

import asyncio
import inspect
import itertools

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from deploy.folder import Folder
from deploy.prosody import accounts
from tests.browser.loop import async_fixture, in_shared_loop
from tests.deploy.running import Up
from tests.lab.person import Person
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD

pytest.register_assert_rewrite("tests.browser.visitor")

from tests.browser.visitor import INSECURE_HOST, SIZES, Visitor  # noqa: E402 - only modules imported later are rewritten

PATIENCE_MS = 30_000
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FLAGS += [f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"]
# Each window would load its address bar's pop-ups, as pages that cost twice as much as the window itself.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"
# Chromium reads only the last such flag, so this one repeats what Playwright's turns off.
_PLAYWRIGHTS = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView,"
    "ThirdPartyStoragePartitioning"
)
FLAGS += [f"--disable-features={_UNUSED},{_PLAYWRIGHTS}"]
_numbers = itertools.count(1)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector, name, obj):
    if inspect.iscoroutinefunction(obj) and collector.istestfunction(obj, name):
        in_shared_loop(obj)


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def _end_leftover_tasks():
    """Cancels the tasks that a test leaves running, as closing a loop of its own would."""
    before = asyncio.all_tasks()
    yield
    leftovers = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in leftovers:
        task.cancel()
    await asyncio.gather(*leftovers, return_exceptions=True)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    program = require("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        await browser.close()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("up"))


@pytest.fixture(scope="session")
def up(folder):
    require("chromium")
    require("prosody")
    with Up(folder.root) as running:
        yield running


@pytest.fixture
def site(up):
    return up.url


@async_fixture
async def visit(chromium, site):
    """Makes a visitor with a profile of their own, or a tab `beside` another's, who has not opened anything yet."""
    visitors = []

    async def new(beside=None, **options):
        usual = {"viewport": SIZES["desktop"], "reduced_motion": "reduce"}
        page = await (beside.page.context if beside else await chromium.new_context(**usual | options)).new_page()
        page.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(page, site))
        return visitors[-1]

    yield new
    try:
        for visitor in visitors:
            await visitor.report()
    finally:
        for context in chromium.contexts:
            await context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@async_fixture
async def ana(visit):
    await (visitor := await visit()).opens()
    return visitor


@async_fixture
async def member(up, folder):
    """Makes a new account at `up`, and someone who is signed in to it from a chat client."""
    people = []

    async def new(name, client=Person):
        accounts.store(folder, name := f"{name}{next(_numbers)}", PASSWORD, replace=True)
        people.append(person := client(f"{name}@localhost/desk", up.server))
        await person.connect()
        return person

    yield new
    for person in people:
        person.vanish()
