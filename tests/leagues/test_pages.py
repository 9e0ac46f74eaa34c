"""The NBA's and MLB's pages, in a browser."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.leagues.played import MARKUP, played, start_live_game
from tests.pages import conftest
from tests.pages.browsing import DESK, PHONE, cells, fits_the_window, follow, serious_findings

pytestmark = pytest.mark.asyncio(loop_scope="module")

browser, page = conftest.browser, conftest.page


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def site(servers, tmp_path_factory):
    async with played(servers, tmp_path_factory.mktemp("leagues"), "nba,mlb") as made:
        yield made


async def test_without_javascript_a_reader_goes_from_day_to_day_and_to_a_corrected_box_score(browser, site):
    page = await browser.new_page(viewport=PHONE, base_url=site.url, java_script_enabled=False)
    await page.goto("/")
    await follow(page, page.get_by_role("navigation", name="League").get_by_role("link", name="MLB"))
    await expect(page.locator(".fixture")).to_contain_text("Canceled")
    await expect(page.locator("footer")).to_contain_text("personal use only")
    await expect(page.locator("[rel=next]")).to_have_count(0)
    for _ in range(2):
        await follow(page, page.locator("[rel=prev]"))
    await expect(page.locator(".fixture").last).to_contain_text("Game 2")
    await follow(page, page.locator(".fixture").first)

    opener, batter = site.mlb.opener, site.mlb.corrected
    visitors = await cells(page.locator(".innings tr").nth(1))
    assert (visitors[0], sum(map(int, visitors[1:10])), visitors[10]) == ("NYY", opener.score[0], str(opener.score[0]))
    await expect(page.locator("#box tr", has_text=batter.name).locator(".corrected")).to_contain_text("was")
    await expect(page.locator("#corrections")).to_contain_text(batter.name)
    await page.context.close()


async def test_a_doubt_marks_its_teams_alone_and_leads_to_its_game(page, site):
    overdue = site.nba.overdue
    await page.goto("/nba/standings")
    marked = await page.locator("tr:has(.doubt)").evaluate_all("rows => rows.map(row => row.id)")
    assert set(marked) == {f"standing-{club.code}" for _, club in overdue.sides}
    await follow(page, page.locator(".doubt").first)
    await follow(page, page.locator(f"#doubt-{overdue.game_id} a"))
    await expect(page.locator(".verdict")).to_contain_text("The official result is overdue.")


async def test_leaders_are_ranked_by_any_column_and_a_low_era_is_best(page, site):
    await page.goto("/mlb/leaders?category=pitching")
    await follow(page, page.get_by_role("link", name="ERA:"))
    totals = (await site.get("/v1/mlb/totals/pitching"))["items"]
    eras = sorted(27 * row["earned_runs"] / row["outs"] for row in totals if row["outs"] >= 9)
    shown = [float(text) for text in await page.locator("td.sorted:visible").all_inner_texts()]
    assert (shown, len(set(shown)) > 1) == (pytest.approx(eras, abs=0.0051), True)
    for league, category in (("nba", "averages"), ("nba", "totals"), ("mlb", "batting"), ("mlb", "pitching")):
        await page.goto(f"/{league}/leaders?category={category}")
        for address in await page.locator("th[scope=col] a").evaluate_all("links => links.map(link => link.href)"):
            assert (await site.http.get(address)).status_code == 200, address
    wrong = await site.http.get("/nba/leaders?sort=yards")
    assert (wrong.status_code, "points_per_game" in wrong.text, "passing" in wrong.text) == (422, True, False)


async def test_a_name_stays_text_and_what_is_not_stored_is_said(site):
    for path in (f"/nba/games/{site.nba.cup.game_id}", "/nba/leaders?category=totals"):
        text = (await site.http.get(path)).text
        assert (MARKUP in text, "&lt;img src=x" in text) == (False, True), path
    said = {
        "/nba?date=2001-01-01": "No game is stored for this day",
        "/nba?season=2001": "season is not loaded",
        "/mlb/standings?season=2001": "season is not loaded",
        "/mlb/leaders?season=2001": "season is not loaded",
        "/mlb/leaders?season_type=POST": "Nobody has any",
        f"/nba/games/{site.nba.postponed.game_id}": "was called off",
        "/mlb/games/1": "There is no such game",
    }
    for path, words in said.items():
        assert words in (await site.http.get(path)).text, path


async def test_every_page_fits_and_axe_finds_nothing_serious(page, site):
    looks = {
        (375, "light"): (
            "/mlb?date=2025-06-10",
            f"/mlb/games/{site.mlb.opener.game_id}",
            "/nba/leaders",
            "/nba/health",
        ),
        (1280, "dark"): ("/nba?date=2025-11-04", f"/nba/games/{site.nba.counted[0].game_id}", "/mlb/standings"),
    }
    for (width, scheme), paths in looks.items():
        await page.set_viewport_size(PHONE if width == PHONE["width"] else DESK)
        await page.emulate_media(color_scheme=scheme)
        for path in paths:
            assert (await page.goto(path)).ok
            assert (await fits_the_window(page), await serious_findings(page)) == (True, []), path


async def test_a_live_game_updates_in_place(page, site):
    match = await start_live_game(site)
    await page.goto(f"/nba/games/{match.game_id}")
    await page.evaluate("window.isTheSamePage = true")
    site.nba.served.show(match, 24)
    await expect(page.locator(".progress")).to_contain_text("Halftime")
    await expect(page.locator(".team .points").last).to_have_text(str(match.score(match.home, 24)))
    await expect(page.locator(f"#players-{match.home.reserve.player_id}")).to_contain_text("Has not played")
    assert await page.evaluate("window.isTheSamePage")
    assert any("/v1/nba/changes" in url for url in page.asked)
    await page.goto("/nba")
    await expect(page.locator(".fixture .badge")).to_have_text("Live")
