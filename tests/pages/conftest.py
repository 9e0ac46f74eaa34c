"""One browser and one deployment for each file, and a fresh window for each test."""

import pytest_asyncio
from playwright.async_api import async_playwright, expect

from gridwire_local.simulator.server import Upstream
from tests.pages.browsing import PHONE
from tests.support.programs import program
from tests.support.world import new_world

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]
expect.set_options(timeout=30_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def site(servers, tmp_path_factory):
    """Health only keeps observations, so a test sweeps when it wants verdicts."""
    with Upstream() as upstream:
        async with new_world(servers, upstream, tmp_path_factory.mktemp("site")) as world:
            await world.start("publisher", "gateway")
            await world.start("health", health_controller_write="disabled", health_sweep_seconds=3600)
            world.values["health_sweep_seconds"] = 3600
            yield world


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, site):
    """A phone's window, in which no script may fail and nothing may be asked of another host."""
    page = await browser.new_page(viewport=PHONE, base_url=site.url)
    page.set_default_timeout(60_000)
    page.asked, errors = [], []
    page.on("request", lambda request: page.asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    yield page
    await page.context.close()
    assert errors == []
    assert [url for url in page.asked if not url.startswith("http://127.0.0.1:")] == []
