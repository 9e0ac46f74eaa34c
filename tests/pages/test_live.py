"""Open pages on a Sunday. Each test has a game of its own."""

import re
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
import pytest_asyncio
from playwright.async_api import expect

from gridwire_accounts import keys
from gridwire_core.clock import utc_now
from gridwire_gateway import phrases
from gridwire_gateway.pages.following import LIVE_POLL_SECONDS
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.engine import lines_of
from gridwire_local.simulator.league import League
from gridwire_local.simulator.team_tables import team_tables
from tests.pages.browsing import cells, fits_the_window, follow, serious_findings
from tests.support.accounts import as_operator, new_account
from tests.support.cuttable import CuttableRelay
from tests.support.live import FINAL, observe, with_status
from tests.support.verdicts import judged
from tests.support.world import World

pytestmark = pytest.mark.asyncio(loop_scope="module")


class Sunday:
    def __init__(self, site):
        kickoff = (utc_now() - timedelta(minutes=2)).replace(second=0, microsecond=0)
        self.league = League(season=kickoff.year, teams=26, weeks=1, first_kickoff=kickoff)
        self.tables = nflverse.tables(self.league, [])
        self.unused = iter(self.league.matches)
        self._site = site

    async def show(self, match, plays):
        await observe(self._site, espn.summary(match, plays))
        # However slow the machine, a game is stale only when its test says so.
        await self._site.sql("update nfl.situations set fresh_until = 'infinity' where game_id = $1", match.game_id)

    async def publish(self, match):
        played = nflverse.tables(self.league, [match])
        for dataset in ("schedule", "player_stats", "team_stats", "plays"):
            self.tables.drop(match.game_id, dataset)
            self.tables.rows[dataset] += played.of(dataset, match.game_id)
        await self._site.release(self.tables)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def sunday(site):
    sunday = Sunday(site)
    await site.release(sunday.tables)
    # Otherwise games that no test starts would turn stale a quarter of an hour after their kickoff.
    await judged(site)
    return sunday


@pytest.fixture
def match(sunday):
    return next(sunday.unused)


@asynccontextmanager
async def another_gateway(site, page, **settings):
    values = {name: value for name, value in site.values.items() if name != "gateway_port"}
    other = World(values | settings, site.upstream, site.folder)
    await other.start("gateway")
    try:
        yield other
    finally:
        await page.goto("about:blank")
        await other.close()


def score_after(match, plays):
    after = match.snaps[plays - 1].after
    return [str(after.away_score), str(after.home_score)]


async def test_a_game_is_followed_from_before_kickoff_to_a_marked_correction(site, sunday, match, page):
    await page.goto(f"/games/{match.game_id}")
    await page.evaluate("window.loadedOnce = true")
    await expect(page.locator("#summary")).to_contain_text("will fill in once play begins")

    async def layout_after(plays):
        await sunday.show(match, plays)
        await expect(page.locator(".last-play")).to_have_text(match.snaps[plays - 1].text)
        return [await page.locator(part).bounding_box() for part in (".situation", ".tabs")]

    scoring = next(number for number, snap in enumerate(match.snaps, 1) if snap.points >= 6)
    assert await layout_after(1) == await layout_after(scoring)
    await expect(page.locator("#scoring")).to_contain_text("touchdown")
    await expect(page.locator("#chance")).to_contain_text("It comes with the official plays.")
    assert await serious_findings(page) == []

    await sunday.publish(match)
    await expect(page.locator(".verdict")).to_contain_text("Pending. The official result has not been verified yet.")
    await judged(site)
    await expect(page.locator(".verdict")).to_contain_text("Official and verified")
    await expect(page.locator("#chance svg.chart")).to_be_visible()

    # A verified game is polled less often than an expectation waits, so only the feed can bring this.
    await page.get_by_role("link", name="Box score").click()
    line = sunday.tables.correct_rushing(match.game_id, -3)
    await site.release(sunday.tables)
    yards = page.locator(f"#rushing-{line['player_id']} .corrected").first
    await expect(yards).to_have_text(f"{line['rushing_yards']} was {line['rushing_yards'] + 3}")
    await expect(yards).to_be_visible()
    await expect(page.locator("#totals tr", has_text="Total yards").locator(".corrected")).to_have_count(1)
    assert await page.evaluate("window.loadedOnce")

    await page.goto(f"/players/{line['player_id']}")
    await expect(page.locator("#week-1")).to_contain_text(f"was {line['rushing_yards'] + 3}")


async def test_scores_move_under_an_open_menu_and_after_it_closes(sunday, match, page):
    card, menu = page.locator(f"#game-{match.game_id}"), page.locator("summary", has_text="Season")
    await page.goto("/")
    await menu.click()
    first, second, *_ = (number for number, snap in enumerate(match.snaps, 1) if snap.points)

    await sunday.show(match, first)
    await expect(card.locator(".points")).to_have_text(score_after(match, first))
    await expect(page.locator(".choices")).to_be_visible()
    await expect(menu).to_be_focused()
    assert await card.evaluate("card => card.parentElement.querySelector('h2').innerText") == "Under way"
    assert await card.evaluate("card => !card.matches('h2 ~ h2 ~ *')")

    await menu.click()
    await sunday.show(match, second)
    await expect(card.locator(".points")).to_have_text(score_after(match, second))
    await expect(page.locator(".choices")).to_be_hidden()
    assert await serious_findings(page) == []


async def test_a_play_that_is_being_read_stays_put_through_new_plays_the_whistle_and_the_swap(sunday, match, page):
    await sunday.show(match, 40)
    await page.goto(f"/games/{match.game_id}#plays")
    play, tabs = page.locator(f"#play-{match.snaps[19].play_id}"), page.locator(".tabs")
    await play.evaluate("play => play.scrollIntoView({block: 'center'})")
    await play.get_by_role("link").focus()
    await tabs.evaluate("tabs => tabs.scrollLeft = 40")
    place = (await play.bounding_box())["y"]

    async def nothing_has_moved():
        assert (await play.bounding_box())["y"] == pytest.approx(place, abs=2)
        await expect(play.get_by_role("link")).to_be_focused()
        assert await tabs.evaluate("tabs => tabs.scrollLeft") == 40
        await expect(page.locator(".play").last).to_have_id(f"play-{match.snaps[0].play_id}")

    for plays in (55, len(match.snaps)):
        await sunday.show(match, plays)
        await expect(page.locator(".play")).to_have_count(plays)
        await nothing_has_moved()
    await expect(page.locator(".tally")).to_contain_text("Final")
    await expect(page.locator(".tally")).to_be_in_viewport()

    # A finger leaves no focus to hold on to.
    await play.get_by_role("link").blur()
    await sunday.publish(match)
    await expect(page.locator(".play").first).to_contain_text("END GAME")
    assert (await play.bounding_box())["y"] == pytest.approx(place, abs=2)

    await page.reload()
    await expect(page.locator(".play").first).to_have_id(f"play-{match.snaps[0].play_id}")


async def test_without_the_feed_a_page_polls_and_a_stale_game_says_so_wherever_the_reader_is(site, sunday, match, page):
    await sunday.show(match, 60)
    await page.clock.install()
    await page.route("**/v1/changes*", lambda route: route.abort())
    async with page.expect_response(lambda response: response.request.resource_type == "fetch"):
        await page.goto(f"/games/{match.game_id}#plays")
    await page.wait_for_function("() => !isFetching")
    await page.locator(".play").last.scroll_into_view_if_needed()

    await site.sql("update nfl.situations set fresh_until = now() where game_id = $1", match.game_id)
    as_of = await site.value("select as_of from nfl.situations where game_id = $1", match.game_id)
    await page.clock.fast_forward(1000 * LIVE_POLL_SECONDS)

    notice = page.get_by_text("Live updates have stopped.").locator("..")
    await expect(notice).to_be_in_viewport()
    await expect(notice).to_contain_text(phrases.eastern(as_of))
    assert f"The oldest figures are from {phrases.eastern(as_of)}" in (await site.http.get("/")).text

    await sunday.show(match, 61)
    await page.clock.fast_forward(1000 * LIVE_POLL_SECONDS)
    await expect(notice).to_have_count(0)


async def test_a_hidden_tab_gives_up_its_stream_and_catches_up_when_it_is_shown(sunday, match, page):
    async def set_hidden(hidden):
        await page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    async with page.expect_response("**/v1/changes*"):
        await page.goto(f"/games/{match.game_id}")
    async with page.expect_event("requestfailed", lambda request: "/v1/changes" in request.url):
        await set_hidden(True)
    await page.wait_for_function("() => !isFetching")

    await sunday.show(match, 60)
    await expect(page.locator(".last-play")).to_have_count(0)
    async with page.expect_response("**/v1/changes*"):
        await set_hidden(False)
    await expect(page.locator(".team .points")).to_have_text(score_after(match, 60))


async def test_a_page_outlasts_a_database_outage_whether_it_opened_before_or_during_it(site, sunday, match, page):
    url = site.values["reader_database_url"]
    port = re.search(r":(\d+)/", url)[1]
    relay = CuttableRelay(int(port))
    async with another_gateway(site, page, reader_database_url=url.replace(f":{port}/", f":{relay.port}/")) as cut_off:
        assert (await page.goto(f"{cut_off.url}/games/{match.game_id}")).status == 503
        await expect(page.locator("main")).to_contain_text("This page comes back by itself.")
        assert await serious_findings(page) == []
        async with relay:
            await expect(page.locator(".scoreboard")).to_be_visible()
            await expect(page).to_have_title(re.compile(f"{match.away.code} at {match.home.code}"))

        await page.evaluate("dispatchEvent(new Event('online'))")
        await expect(page.locator(".offline")).to_have_text(re.compile(r"interrupted.* is from \w+,? \d+:\d\d\s.M ET"))
        await expect(page.locator(".offline")).to_be_in_viewport()
        await expect(page.locator(".scoreboard")).to_be_visible()

        await sunday.show(match, 60)
        async with relay:
            await expect(page.locator(".team .points")).to_have_text(score_after(match, 60))
            await expect(page.locator(".offline")).to_be_empty()


async def test_a_page_follows_its_game_behind_a_sign_in_until_the_key_is_replaced(site, sunday, match, page):
    account_id, key = await new_account(site, "fan@example.com")
    async with another_gateway(site, page, access="keys") as keyed:
        await page.goto(f"{keyed.url}/account")
        assert await serious_findings(page) == []
        await page.get_by_label("Your key").fill(key["Authorization"].removeprefix("Bearer "))
        await follow(page, page.get_by_role("button", name="Sign in"))
        for path in ("/account", "/privacy"):
            await page.goto(keyed.url + path)
            assert (await serious_findings(page), await fits_the_window(page)) == ([], True), path

        async with page.expect_response("**/v1/changes*") as stream:
            await page.goto(f"{keyed.url}/games/{match.game_id}")
        assert (await stream.value).status == 200
        await sunday.show(match, 60)
        await expect(page.locator(".team .points")).to_have_text(score_after(match, 60))

        await as_operator(site, keys.rotate, account_id)
        await expect(page.locator("h1")).to_have_text("Sign in")


async def test_a_final_without_a_box_says_pending_and_then_incomplete(site, match, page):
    await observe(site, {"header": espn.summary(match, FINAL)["header"]})
    await page.goto(f"/games/{match.game_id}#box")
    await expect(page.locator("#box")).to_contain_text("The box score is pending.")

    await judged(site, health_overdue_seconds=1e-3)
    try:
        await expect(page.locator("#box")).to_contain_text("The box score is missing. The official result is overdue.")
        await expect(page.locator(".scoreboard .badge")).to_have_text("Incomplete")
    finally:
        await judged(site)


async def test_espns_inactives_show_as_provisional_before_kickoff(site, match, page):
    await site.sql(
        "insert into nfl.inactives values ($1, 'live', $5, $2, $3, $4, true, now())",
        *(match.game_id, match.home.inactive.espn_id, match.home.inactive.name, match.home.code, '{"liveBox": true}'),
    )

    await page.goto(f"/games/{match.game_id}#snaps")

    await expect(page.locator(".names.inactive")).to_have_text(match.home.inactive.name)
    await expect(page.locator("#snaps")).to_contain_text("From the live feed, which may miss some.")


async def test_a_canceled_game_says_so_and_never_pending(site, match, page):
    await observe(site, with_status(espn.summary(match), "CANCELED"))
    await site.game_when(match.game_id, status="canceled")

    await page.goto(f"/games/{match.game_id}")
    await expect(page.locator(".progress")).to_have_text("Canceled")
    assert "pending" not in (await page.text_content("main")).lower()
    await page.goto("/")
    await expect(page.locator(f"#game-{match.game_id} .status")).to_have_text("Canceled")


async def test_a_weeks_leaders_count_a_live_game_only_when_asked_to(site, sunday, match, page):
    await sunday.show(match, 80)
    (passer,) = match.home.playing("QB")
    row = page.locator(f"#leader-{passer.player_id}")

    await page.goto("/leaders?week=1")
    await expect(row).to_have_count(0)
    await page.get_by_role("link", name="Count live games too").click()
    await expect(row.locator(".badge")).to_have_text("Live")


async def test_a_players_live_line_moves_in_his_log_and_counts_in_no_total(site, sunday, match, page):
    (passer,) = match.home.playing("QB")
    await site.release(team_tables(sunday.league, []), lane="rosters")
    await page.goto(f"/players/{passer.player_id}")

    await sunday.show(match, 80)

    await expect(page.locator("#week-1")).to_contain_text("Provisional")
    assert (await cells(page.locator("#week-1")))[3] == str(int(lines_of(match.snaps[:80])[passer]["passing_yards"]))
    await expect(page.locator("#career, #season")).to_have_count(0)
