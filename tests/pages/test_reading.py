"""Pages of finished seasons: two that were played, and one of which only the schedule came."""

import json
import re
from itertools import pairwise

import pytest
import pytest_asyncio
from playwright.async_api import expect

from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_local.simulator.team_tables import team_tables
from gridwire_schemas.corrections import Change
from tests.pages.browsing import DESK, PHONE, cells, cells_in_view, choose, fits_the_window, follow, serious_findings
from tests.support.verdicts import judged

pytestmark = pytest.mark.asyncio(loop_scope="module")

LATEST, EARLIER = League(teams=8, weeks=4), League(season=2024, teams=8, weeks=2)
UNPLAYED = League(season=2022, teams=32, weeks=16)
CORRECTED, WITHOUT_PLAYS, OVERDUE = LATEST.week(1)[0], LATEST.week(2)[0], LATEST.week(4)[0]
# The last word is wider than a phone in any font.
MARKUP = '<img src=x onerror="document.title=1"><script>alert(1)</script>' + "W" * 40
MARKED_UP = LATEST.week(3)[1]
(NAMED_IN_MARKUP,) = MARKED_UP.home.playing("QB")
CLUB = OVERDUE.home
(PASSER,), (KICKER,), RECEIVER = CLUB.playing("QB"), CLUB.playing("K"), CLUB.playing("WR")[0]


@pytest_asyncio.fixture(scope="module", loop_scope="module", autouse=True)
async def tables(site):
    played = [match for match in LATEST.matches if match is not OVERDUE]
    await site.release(nflverse.tables(UNPLAYED, []))
    await site.release(nflverse.tables(EARLIER, EARLIER.matches))
    tables = nflverse.tables(LATEST, played)
    tables.drop(WITHOUT_PLAYS.game_id, "plays")
    for dataset, key, column in (
        ("player_stats", "player_id", "player_display_name"),
        ("players", "gsis_id", "display_name"),
    ):
        for row in tables.rows[dataset]:
            row[column] = MARKUP if row[key] == NAMED_IN_MARKUP.player_id else row[column]
    next(row for row in tables.rows["injuries"] if (row["week"], row["team"]) == (3, MARKED_UP.home.code))[
        "full_name"
    ] = MARKUP
    tables.of("plays", MARKED_UP.game_id)[0]["desc"] = MARKUP
    tables.rows["teams"][0]["team_color"] = '"><script>alert(1)</script>'
    await site.release(tables)
    tables.of("plays", CORRECTED.game_id)[70]["desc"] += " Reviewed."
    await site.release(tables)
    await site.refresh("injuries")
    site.upstream.release(team_tables(LATEST, played))
    for lane in ("rosters", "snap_counts", "depth_charts"):
        await site.refresh(lane)
    await judged(site)
    return tables


def lines_of(tables, athlete):
    return [row for row in tables.rows["player_stats"] if row["player_id"] == athlete.player_id]


async def test_back_shows_a_season_under_its_own_label(page):
    await page.goto("/standings")
    await choose(page, "Season", "2024")
    figures = await page.inner_text("table >> nth=0")
    await choose(page, "Season", "2022")
    assert await page.inner_text("table >> nth=0") != figures

    await page.go_back()

    await expect(page.locator("h1")).to_have_text("2024 standings")
    await expect(page.locator("#menu-season summary")).to_have_text("Season 2024")
    await expect(page.locator(".menu[open]")).to_have_count(0)
    assert await page.inner_text("table >> nth=0") == figures


async def test_a_season_that_is_not_loaded_shows_no_other_in_its_place(page):
    for path in ("/", "/standings", "/leaders", f"/teams/{CLUB.code}", f"/players/{PASSER.player_id}"):
        await page.goto(f"{path}?season=2021")
        await expect(page.locator("h1")).to_contain_text("2021")
        await expect(page.locator("#menu-season summary")).to_have_text("Season 2021")
        await expect(page.locator(".empty")).to_contain_text("The 2021 season is not loaded here.")
    await follow(page, page.locator(".empty").get_by_role("link", name="2024"))
    await expect(page.locator("#log h2")).to_have_text("2024 game log")


async def test_the_season_and_the_scoring_carry_across_links(page):
    await page.goto("/leaders?season=2024&category=receiving")
    await choose(page, "Scoring", "Half PPR")

    await follow(page, page.locator(".who a").first)
    await expect(page.locator("h1 small")).to_have_text(re.compile("2024 season.*Half PPR"))
    await follow(page, page.locator("#week-1 a"))
    await follow(page, page.locator(".club a").first)
    await expect(page.locator("h1")).to_contain_text("2024")
    await follow(page, page.get_by_role("link", name="Players"))
    await page.get_by_role("searchbox").fill(PASSER.name)
    await follow(page, page.get_by_role("button", name="Search"))
    await follow(page, page.locator("main table a").first)
    await expect(page.locator("h1")).to_have_text(re.compile(f"{PASSER.name} 2024 season.*Half PPR"))


@pytest.mark.parametrize(
    ("address", "words", "way_on", "heading"),
    [
        (
            "/leaders?category=sacks&season=2024",
            "The categories are passing",
            "Leaders in sacks",
            "2024 defense.*Sacks",
        ),
        ("/?week=0&season=2024", "“0” does not work as the week.", "Go on without it", "2024 Week 2"),
        ("/standings?season=", "The season is blank.", "Go on without it", "2025 standings"),
        ("/teams/XYZ", "There is no such team.", "Back to the scores", "2025 Week 4"),
    ],
)
async def test_a_wrong_address_gets_plain_words_and_a_way_on(page, address, words, way_on, heading):
    assert (await page.goto(address)).status in (404, 422)
    await expect(page.locator("main")).to_contain_text(words)
    assert not re.search(r"Unprocessable|\^\(|pattern|Input should", await page.content())

    await follow(page, page.get_by_role("link", name=way_on))
    await expect(page.locator("h1")).to_have_text(re.compile(heading))


async def test_health_names_every_game_in_doubt_with_what_it_lacks_and_what_is_covered(page):
    await page.goto("/health")

    await expect(page.locator("[id^=doubt-]")).to_have_count(len(UNPLAYED.matches) + 2)
    for match, lacks, happens in (
        (WITHOUT_PLAYS, "No plays or drives", "once nflverse has the missing part"),
        (UNPLAYED.matches[0], "No official result or box score", "as soon as nflverse has its result"),
    ):
        row = page.locator(f"#doubt-{match.game_id}")
        assert await cells(row) == [f"{match.away.nickname} at {match.home.nickname}", lacks]
        await expect(page.locator(".card", has=row).locator(".next")).to_contain_text(happens)

    await page.get_by_role("link", name="Coverage").click()
    await expect(page.locator("#coverage")).to_be_visible()
    assert (await cells(page.locator("#coverage-plays")))[1:] == ["14 of 16", "All 8", "None"]
    assert (await cells(page.locator("#coverage-snap_counts")))[1:] == ["15 of 16", "None", "None"]
    assert (await cells(page.locator("#coverage-rosters")))[1:] == ["All 32", "None", "None"]
    await expect(page.locator("#lane-games")).to_contain_text("2022, 2024\N{EN DASH}2025")


async def test_a_patch_makes_the_page_its_copy_and_does_not_chase_one_row_that_moves(page):
    await page.goto("/health")
    await page.evaluate("rest(); delete page.dataset.poll")
    await page.wait_for_function("() => !isFetching")

    before, after, is_equal = await page.evaluate("""() => {
        const rows = document.querySelectorAll("[id^=doubt-2022_09]");
        rows[3].scrollIntoView();
        const leaving = landmarks()[0].element;
        const fresh = page.cloneNode(true);
        const copy = fresh.querySelector(`#${leaving.id}`);
        copy.parentElement.append(copy);
        fresh.querySelector("[id^=doubt-2022_15]").remove();
        fresh.querySelector("h1").append("Changed");
        const [wanted, top] = [fresh.cloneNode(true), rows[8].getBoundingClientRect().top];
        patchInPlace(page, fresh);
        return [top, rows[8].getBoundingClientRect().top, page.isEqualNode(wanted)];
    }""")

    assert (after, is_equal) == (pytest.approx(before, abs=1), True)


async def test_leaders_rank_by_any_column_and_by_each_filter(page, tables):
    def best(stat, rows):
        totals = {row["player_id"]: 0 for row in rows}
        for row in rows:
            totals[row["player_id"]] += row[stat]
        return sorted(filter(None, totals.values()), reverse=True)[:50]

    async def shown():
        return [int(text) for text in await page.locator("td.sorted:visible").all_inner_texts()]

    lines = tables.rows["player_stats"]
    await page.goto("/leaders?category=defense")
    await follow(page, page.get_by_role("link", name="rank by sacks"))
    assert "sort=def_sacks" in page.url
    assert await shown() == best("def_sacks", lines)

    await choose(page, "Position", "LB")
    await choose(page, "Week", "2")
    await expect(page.locator("h1")).to_have_text("2025 defense leaders Sacks · Week 2 · Linebackers")
    assert (
        await shown() == best("def_sacks", [row for row in lines if (row["position"], row["week"]) == ("LB", 2)]) != []
    )

    await page.goto(f"/leaders?sort=fg_made_30_39&team={CLUB.code.lower()}")
    assert await shown() == best("fg_made_30_39", [row for row in lines if row["team"] == CLUB.code]) != []


async def test_on_a_phone_a_positions_own_stats_come_first_and_whole(page, tables):
    await page.goto("/leaders")
    yards = max(sum(row["passing_yards"] for row in lines_of(tables, club.playing("QB")[0])) for club in LATEST.clubs)
    assert (await cells_in_view(page.locator("[id^=leader-]").first))[1] == f"{yards:,}"

    for athlete, stats in ((RECEIVER, ("receptions", "targets", "receiving_yards")), (KICKER, ("fg_made", "fg_att"))):
        await page.goto(f"/players/{athlete.player_id}")
        line = lines_of(tables, athlete)[0]
        row = page.locator(f"#week-{line['week']}")
        week, *figures = await cells_in_view(row)
        assert (week.endswith(line["opponent_team"]), figures[: len(stats)]) == (
            True,
            [str(line[stat]) for stat in stats],
        )
        await page.locator("#log .scroll").evaluate("frame => frame.scrollLeft = frame.scrollWidth")
        assert (await cells_in_view(row))[0] == week


async def test_a_kicker_has_the_presets_points_while_nflverses_stay_as_they_are(site, page, tables):
    line = max(lines_of(tables, KICKER), key=lambda row: row["fg_made"])
    (scored,) = (await site.get("/v1/fantasy", season=2025, week=line["week"], player_id=KICKER.player_id))["items"]
    assert scored["points"] >= 3

    await page.goto(f"/players/{KICKER.player_id}")
    assert f"{scored['points']:.2f}" in await cells(page.locator(f"#week-{line['week']}"))
    await page.goto(f"/leaders?category=fantasy&position=K&week={line['week']}&season=2025")
    await expect(page.locator(f"#leader-{KICKER.player_id} td.sorted:visible")).to_have_text(f"{scored['points']:.2f}")
    (total,) = (await site.get("/v1/totals", player_id=KICKER.player_id))["items"]
    assert total["fantasy_points"] == 0


async def test_a_player_has_his_totals_his_chart_and_the_games_without_a_line(site, page):
    await page.goto(f"/players/{PASSER.player_id}")
    yards = [
        (await site.get("/v1/totals", season=season, player_id=PASSER.player_id))["items"][0]["passing_yards"]
        for season in (2025, 2024)
    ]
    rows = [await cells(row) for row in (await page.locator("#career tr").all())[2:]]
    assert [(row[0], row[4]) for row in rows] == [
        ("2025 †", f"{yards[0]:,}"),
        ("2024", f"{yards[1]:,}"),
        ("Career", f"{sum(yards):,}"),
    ]
    assert sum(map(int, await page.locator(".bars .amount").all_text_contents())) == yards[0]
    await expect(page.locator("#week-4")).to_contain_text("Official stats are overdue")

    for athlete, words in ((CLUB.inactive, "Inactive"), (CLUB.backup, "Did not play"), (CLUB.blocker, "%")):
        await page.goto(f"/players/{athlete.player_id}")
        await expect(page.locator("#week-1")).to_contain_text(words)


async def test_a_final_has_its_date_its_scoring_its_totals_and_who_played(page, tables):
    await page.goto(f"/games/{CORRECTED.game_id}")

    await expect(page.locator(".crumb")).to_contain_text("Sunday, September 7, 2025")
    await expect(page.locator("#setting")).to_contain_text("Outdoors, grass")
    scores = [[str(snap.after.away_score), str(snap.after.home_score)] for snap in CORRECTED.snaps if snap.points]
    assert [(await cells(row))[2:] for row in await page.locator("[id^=score-]").all()] == scores
    away, home = (str(row["rushing_yards"]) for row in tables.of("team_stats", CORRECTED.game_id))
    assert await cells(page.locator("#totals tr", has_text="Rushing")) == [away, "Rushing", home]
    await page.get_by_role("link", name="Snaps").click()
    await expect(page.locator(".names.inactive").first).to_contain_text(CORRECTED.away.inactive.name)
    await expect(page.locator("table.snaps").first).to_contain_text(CORRECTED.away.blocker.name)

    await page.goto(f"/games/{WITHOUT_PLAYS.game_id}")
    for part in ("#scoring", "#plays", "#drives"):
        await expect(page.locator(part)).to_contain_text("are missing from the official record")


async def test_a_correction_to_a_play_links_to_the_play_which_says_what_it_was(page):
    snap = CORRECTED.snaps[70]
    await page.goto(f"/games/{CORRECTED.game_id}#corrections")

    await page.get_by_role("link", name=f"Play at Q{snap.before.qtr} {snap.before.clock}").click()

    play = page.locator(f"#play-{snap.play_id}")
    await expect(play).to_be_in_viewport()
    await expect(play).to_contain_text(f"Reviewed. Corrected Description was “{snap.text}”")


async def test_a_corrected_score_is_marked_and_rows_that_are_gone_are_named(site, page):
    match = EARLIER.week(2)[0]
    score = match.snaps[-1].after.home_score
    changes = [
        ("result", "game", "changed", "home_score", score + 3, score),
        ("players", match.home.backup.player_id, "removed", "carries", 1, None),
        ("plays", "99999", "removed", "scoring", True, None),
        ("drives", "1", "changed", "yards", 99, 0),
    ]
    listed = [dict(zip(Change.model_fields, change, strict=True)) for change in changes]
    row = {"game_id": match.game_id, "total_changes": len(listed), "changes": listed}
    await site.sql(
        """insert into nfl.corrections
        select (jsonb_populate_record(c, $1::text::jsonb)).* from nfl.corrections c where game_id = $2""",
        *(json.dumps(row), CORRECTED.game_id),
    )

    await page.goto(f"/games/{match.game_id}")

    await expect(page.locator(".team .points").last).to_have_text(f"{score} was {score + 3}")
    subjects = ["The result", match.home.backup.name, "A play that was removed", "Drive 1"]
    await expect(page.locator("#corrections th[scope=row]")).to_have_text(subjects)
    await expect(page.locator("#drive-1")).to_contain_text("Yards was 99")


async def test_standings_are_the_apis_and_only_a_doubt_about_a_score_marks_a_record(site, page):
    await page.set_viewport_size(DESK)
    await page.goto("/standings")
    marked = await page.locator("tr:has(.doubt)").evaluate_all("rows => rows.map(row => row.id)")
    assert set(marked) == {f"standing-{club.code}" for club in (OVERDUE.away, OVERDUE.home)}
    assert {WITHOUT_PLAYS.away, WITHOUT_PLAYS.home} - {OVERDUE.away, OVERDUE.home}

    await choose(page, "Week", "2")
    await follow(page, page.get_by_role("link", name="Conference"))
    await expect(page.locator("h1")).to_have_text("2025 standings, week 2")
    await expect(page.locator(".doubt")).to_have_count(0)
    table = (await site.get("/v1/standings", season=2025, week=2))["items"]
    table.sort(key=lambda row: (row["conference"], row["conference_rank"]))
    rows = [(await row.get_attribute("id"), await cells(row)) for row in await page.locator("[id^=standing-]").all()]
    assert [(name, shown[1], "Tiebreak" in shown[0]) for name, shown in rows] == [
        (f"standing-{row['team']}", str(row["wins"]), bool(row["conference_tiebreak"])) for row in table
    ]


async def test_a_team_has_its_schedule_leaders_roster_chart_and_injuries(page, tables):
    await page.goto(f"/teams/{CLUB.code.lower()}")
    first = next(match for match in LATEST.week(1) if CLUB in (match.away, match.home))
    end = first.snaps[-1].after
    ours, theirs = (end.home_score, end.away_score)[:: 1 if first.home is CLUB else -1]
    await expect(page.locator("#week-1")).to_contain_text(f"{'W' if ours > theirs else 'L'} {ours}\N{EN DASH}{theirs}")
    await expect(page.locator("#week-4")).to_contain_text("No result")
    yards = sum(row["passing_yards"] for row in lines_of(tables, PASSER))
    await expect(page.locator("#leaders tr", has_text=PASSER.name).first).to_contain_text(f"{yards:,}")
    await expect(page.locator("#roster th[scope=row]")).to_have_count(len(CLUB.roster) + len(CLUB.bench))

    # The simulator's running backs change places every week.
    starter = page.locator("#depth tr", has=page.get_by_role("rowheader", name="RB")).locator(".starter")
    await page.get_by_role("link", name="Depth chart").click()
    await expect(starter).to_have_text(CLUB.playing("RB")[1].name)
    await choose(page, "Week", "3")
    await expect(starter).to_have_text(CLUB.playing("RB")[0].name)
    listed = next(row for row in tables.rows["injuries"] if (row["week"], row["team"]) == (3, CLUB.code))
    await expect(page.locator("#injuries")).to_contain_text(listed["full_name"])


async def test_season_pages_say_when_official_updates_have_stopped(site, page):
    await site.sql("update health.lanes set alarm = true where lane = 'games'")
    try:
        await page.goto("/standings")
        await expect(page.get_by_text(re.compile("not arriving. These figures are from .* ET"))).to_be_in_viewport()
        await page.goto("/standings?season=2024")
        await expect(page.locator(".behind p")).to_have_count(0)
    finally:
        await site.sql("update health.lanes set alarm = false")


async def test_the_reference_has_every_route_and_leads_to_its_models(site, page):
    await page.goto("/")
    await follow(page, page.get_by_role("link", name="API"))

    paths = (await site.get("/openapi.json"))["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert set(await page.locator("article h2").all_text_contents()) == routes
    await expect(page.locator("#list_totals")).to_contain_text("season_type")
    await page.locator("#get_game").get_by_role("link", name="GameView").click()
    await expect(page.locator("#model-GameView").get_by_text("game_id", exact=True)).to_be_in_viewport()


async def test_the_keyboard_alone_works_a_menu_and_no_arrow_key_leaves_the_page(page):
    await page.goto("/standings")
    await page.evaluate("window.loadedOnce = true")
    await page.keyboard.press("Tab")
    await expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    await expect(page.get_by_role("link", name="Gridwire home")).to_be_visible()

    for key in ("Enter", "Tab", "ArrowDown", "Enter", "ArrowDown", "Tab", "Escape"):
        await page.keyboard.press(key)
    await expect(page.locator("#menu-season summary")).to_be_focused()
    await expect(page.locator(".menu[open]")).to_have_count(0)
    assert await page.evaluate("window.loadedOnce")

    for key in ("Enter", "Tab", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator("h1")).to_have_text("2024 standings")


async def test_a_wide_font_keeps_the_sites_links_apart(page):
    await page.goto("/")
    await page.evaluate(
        "document.body.style.fontFamily = 'monospace'; document.documentElement.style.fontSize = '20px'"
    )

    boxes = [await link.bounding_box() for link in await page.locator(".site nav a").all()]
    for left, right in pairwise(boxes):
        assert right["y"] > left["y"] or right["x"] - left["x"] - left["width"] >= 8
    assert await fits_the_window(page)


async def test_without_javascript_every_panel_shows_and_menus_work(browser, site):
    page = await browser.new_page(java_script_enabled=False, base_url=site.url)
    await page.goto(f"/games/{CORRECTED.game_id}")
    await expect(page.locator("[data-panel]:visible")).to_have_count(8)
    assert "this page does not update itself" in await page.inner_text("body")
    await page.goto("/leaders")
    await choose(page, "Season", "2024")
    await expect(page.locator("h1")).to_contain_text("2024 passing leaders")
    await page.context.close()


async def test_markup_from_upstream_stays_text_and_widens_no_page(page):
    game = [f"/games/{MARKED_UP.game_id}#{tab}" for tab in ("summary", "box", "plays", "injuries")]
    people = ["/players?q=<img", f"/players/{NAMED_IN_MARKUP.player_id}", f"/teams/{MARKED_UP.home.code}#leaders"]
    for path in (*game, "/leaders", *people):
        await page.goto(path)
        await expect(page.locator("main")).to_contain_text(MARKUP, use_inner_text=True)
        assert await page.locator("main img, main script").count() == 0, path
        assert await fits_the_window(page), path


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESK, "dark")], ids=["phone", "desk"])
async def test_every_page_fits_its_window_and_has_no_serious_finding(page, viewport, scheme):
    await page.set_viewport_size(viewport)
    await page.emulate_media(color_scheme=scheme)
    standings = [f"/standings?view={view}" for view in ("division", "conference", "playoffs")]
    players = ["/players", "/players?q=a", f"/players/{PASSER.player_id}"]
    games = [f"/games/{match.game_id}" for match in (CORRECTED, OVERDUE)]
    for path in ("/", *games, *standings, f"/teams/{CLUB.code}", "/leaders", *players, "/health", "/docs", "/?week=0"):
        await page.goto(path)
        assert await serious_findings(page) == [], path
        assert await fits_the_window(page), path
