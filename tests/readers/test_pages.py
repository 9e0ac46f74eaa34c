"""In headless Chromium, during the demo's game day."""

from datetime import timedelta

import pytest
from playwright.async_api import async_playwright, expect

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, gameday, nflverse
from gridwire_local.simulator.gameday import GameDay
from tests.support.live import observe
from tests.support.programs import program
from tests.support.waiting import eventually

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]
expect.set_options(timeout=30_000)


@pytest.fixture
async def page():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        page = await browser.new_page(viewport={"width": 390, "height": 800})
        page.asked, errors = [], []
        page.on("request", lambda request: page.asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        await browser.close()
    assert errors == []


@pytest.fixture
async def day(world):
    day = GameDay(world.upstream, utc_now() - timedelta(minutes=2), teams=6)
    world.values |= {"seasons": str(day.league.season), "simulated": True, "live_poll_seconds": 0.25}
    world.values |= {"games_lane": "enabled", "live_lane": "enabled"}
    await world.start("publisher", "gateway", "ingest_games")
    await world.game_when(day.corrected_game.game_id, basis="schedule")
    await world.start("live_status")
    return day


async def polls_pass(page, count):
    before = len(page.asked)
    await eventually(lambda: len(page.asked) >= before + count)


async def test_a_game_page_from_before_kickoff_to_its_verified_result(world, day, page):
    match, tabs = day.corrected_game, page.locator("[data-tab]:visible")
    await page.goto(f"{world.url}/games/{match.game_id}")
    await page.evaluate("window.loadedOnce = true")
    await expect(tabs).to_have_text(["Box score", "Injuries", "Lines"])

    async def show(plays):
        world.upstream.show(espn.summary(match, plays))
        await expect(page.locator(".play")).to_have_count(plays)
        await expect(page.locator(".last-play")).to_have_text(match.snaps[plays - 1].text)
        await polls_pass(page, 2)
        return [await page.locator(part).bounding_box() for part in (".situation", ".tabs")]

    layout = await show(1)
    await expect(tabs).to_have_text(["Box score", "Drives", "Plays", "Injuries", "Lines"])
    await page.evaluate("document.querySelector('main').untouched = true")
    await polls_pass(page, 4)
    assert await page.evaluate("document.querySelector('main').untouched")

    await page.get_by_text("Plays", exact=True).click()
    scoring = next(number for number, snap in enumerate(match.snaps, 1) if snap.points >= 6)
    assert [await show(plays) for plays in (2, scoring)] == [layout, layout]
    assert not await page.evaluate("document.querySelector('main').untouched")
    await expect(page.locator("[data-panel=plays]")).to_be_visible()

    day.advance(gameday.RELEASE)
    await expect(page.locator(".verdict")).to_contain_text("Pending. The official result has not been verified yet.")
    await world.start("health")
    await expect(page.locator(".verdict")).to_contain_text("Official and verified")
    asked = len(page.asked)
    await page.wait_for_timeout(1000)
    assert (len(page.asked), await page.evaluate("window.loadedOnce")) == (asked, True)
    assert all(url.startswith(world.url) for url in page.asked)


async def test_a_final_without_a_box_says_pending_and_then_incomplete(world, day, page):
    world.upstream.summaries.clear()
    await world.stop("live_status")
    match = day.game_without_box
    await observe(world, {"header": espn.summary(match, len(match.snaps))["header"]})

    await page.goto(f"{world.url}/games/{match.game_id}")
    await expect(page.locator("[data-panel=box]")).to_contain_text("The box score is pending.")
    await world.start("health", health_overdue_seconds=1e-3)

    await expect(page.locator("[data-panel=box]")).to_contain_text("The box score is incomplete.")
    await expect(page.locator(".simulated")).to_be_visible()


async def test_the_board_shows_live_games_first(world, day, page):
    late = day.today[-1]
    await page.goto(world.url)

    world.upstream.show(espn.summary(late, 5))

    await expect(page.locator(".fixture").first).to_have_attribute("href", f"/games/{late.game_id}")
    await expect(page.locator(".fixture").first).to_contain_text("Live")


async def test_markup_from_upstream_stays_text_and_no_page_is_wider_than_a_phone(running, league, page):
    # The last word is wider than a phone in any font.
    markup, match = '<img src=x onerror="document.title=1"><script>alert(1)</script>' + "W" * 40, league.week(1)[0]
    tables = nflverse.tables(league, league.matches)
    passer = next(row for row in tables.of("player_stats", match.game_id) if row["position"] == "QB")
    for dataset, column in (
        ("player_stats", "player_display_name"),
        ("players", "display_name"),
        ("injuries", "full_name"),
    ):
        for row in tables.rows[dataset]:
            row[column] = markup
    tables.of("plays", match.game_id)[0]["desc"] = markup
    tables.rows["teams"][0]["team_color"] = '"><script>alert(1)</script>'
    await running.release(tables)
    await running.refresh("injuries")
    game = [f"/games/{match.game_id}#{tab}" for tab in ("box", "plays", "injuries")]

    for path in (*game, "/leaders", "/players?q=<img", f"/players/{passer['player_id']}", "/", "/standings", "/health"):
        await page.goto(running.url + path)
        assert await page.locator("main img, main script").count() == 0, path
        assert (markup in await page.inner_text("main")) == (path not in ("/", "/standings", "/health")), path
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
