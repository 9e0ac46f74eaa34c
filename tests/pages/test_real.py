"""What a fan asks of 2024 and 2025. Only 2025's first two weeks have their plays."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from gridwire_gateway.pages.comparison import compared
from gridwire_gateway.pages.revisions import Revisions
from gridwire_gateway.pages.scores import scores_of
from gridwire_schemas.games import Game
from tests.pages.browsing import cells, cells_in_view, follow
from tests.support.data import ESPN, RELEASE, capture, needs_real_data

pytestmark = [needs_real_data, pytest.mark.asyncio(loop_scope="module")]

_AS_ESPN_NAMES_THEM = {
    "Total yards": "totalYards",
    "Plays": "totalOffensivePlays",
    "Turnovers": "turnovers",
    "Third downs": "thirdDownEff",
    "Possession": "possessionTime",
}


@pytest_asyncio.fixture(scope="module", loop_scope="module", autouse=True)
async def seasons(site):
    await site.stop("health")
    await site.refresh(seasons="2024", nflverse_folder=RELEASE, plays="disabled")
    await site.refresh(seasons="2025", nflverse_folder=RELEASE)


async def test_hendrickson_led_2024_in_sacks_and_opens_on_that_season(page):
    await page.goto("/leaders?season=2024")
    await follow(page, page.get_by_role("link", name="Defense"))
    await follow(page, page.get_by_role("link", name="rank by sacks"))

    name, sacks, *_ = await cells_in_view(page.locator("[id^=leader-]").first)
    assert ("Trey Hendrickson" in name, sacks) == (True, "17.5")
    await follow(page, page.get_by_role("link", name="Trey Hendrickson"))
    await expect(page.locator("#log h2")).to_have_text("2024 game log")


async def test_a_phone_shows_st_browns_catches_aubreys_kicks_and_burrows_yards(page):
    await page.goto("/players/00-0036963?season=2024")
    assert (await cells_in_view(page.locator("#week-15")))[1:5] == ["14", "18", "193", "1"]
    await page.goto("/players/00-0037692?season=2025")
    # His kicks were from 51, 44, 64 and 46 yards.
    assert (await cells_in_view(page.locator("#week-2")))[1:] == ["4", "4", "64", "4", "4", "22.00"]
    await page.goto("/leaders?season=2024")
    assert (await cells_in_view(page.locator("[id^=leader-]").first))[1] == "4,918"
    await page.goto("/leaders?season=2024&sort=passer_rating")
    name, rating, *_ = await cells_in_view(page.locator("[id^=leader-]").first)
    assert ("Lamar Jackson" in name, rating) == (True, "119.6")


async def test_253_games_lack_their_plays_and_no_record_is_marked_for_it(page):
    await page.goto("/health")
    await expect(page.locator("[id^=doubt-]", has_text="No plays or drives")).to_have_count(253)
    assert (await cells(page.locator("#doubt-2025_04_GB_DAL")))[0] == "Packers at Cowboys"

    await page.goto("/standings?season=2025")
    await expect(page.locator("[id^=standing-]")).to_have_count(32)
    await expect(page.locator(".doubt")).to_have_count(0)


async def test_the_playoff_picture_of_2024_is_its_wild_card_round(site, page):
    await page.goto("/standings?season=2024&view=playoffs")

    pairs = await page.locator(".pairings li").evaluate_all(
        "items => items.map(item => [...item.querySelectorAll('a')].map(link => link.pathname.split('/')[2]))"
    )
    played = (await site.get("/v1/games", season=2024, week=19))["items"]
    assert sorted(pairs) == sorted(
        [["DET"], ["KC"], *([game["away"]["team"], game["home"]["team"]] for game in played)]
    )


async def test_scoring_summaries_and_team_totals_equal_espns(site):
    ids = dict(await site.sql("select espn_id, game_id from nfl.games where season = 2025 and week <= 2"))
    unequal, games = [], 0
    for summary in map(capture, ESPN.glob("summary/final/2025/w0[12]/*.json.gz")):
        game = Game.model_validate(await site.game(ids[summary["header"]["id"]]))
        games += 1
        theirs = [(play["awayScore"], play["homeScore"]) for play in summary["scoringPlays"]]
        assert [(score.away, score.home) for score in scores_of(game)] == theirs, game.game_id
        rows = {row.title: row for row in compared(game, Revisions([]))}
        for team in summary["boxscore"]["teams"]:
            figures = {one["name"]: one["displayValue"].replace("-", "/") for one in team["statistics"]}
            ours = {title: getattr(rows[title], team["homeAway"]).text for title in _AS_ESPN_NAMES_THEM}
            unequal += [
                (game.game_id, title) for title, name in _AS_ESPN_NAMES_THEM.items() if ours[title] != figures[name]
            ]
    # There the two sources differ by a yard.
    assert (games, unequal) == (32, [("2025_02_CLE_BAL", "Total yards")])
