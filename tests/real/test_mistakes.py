"""Upstream's mistakes, made to real games."""

from gridwire_nfl.espn.summary import decode_summary
from tests.support.data import ESPN, capture, day, needs_real_data
from tests.support.excerpts import excerpt, first_weeks
from tests.support.lies import swapped
from tests.support.live import observe, with_status
from tests.support.verdicts import judged

pytestmark = needs_real_data


def espn_final(game_id):
    (path,) = ESPN.glob(f"summary/final/2025/w{game_id[5:7]}/*{game_id[8:]}.json.gz")
    return capture(path)


async def test_the_chiefs_opener_with_its_sides_swapped_stays_one_game(observing):
    tables = excerpt("2025_01_KC_LAC", "2025_15_LAC_KC")
    tables.of("schedule", "2025_15_LAC_KC")[0].update(away_score="", home_score="")
    await observing.release(tables, day("09-08"))

    await observing.release(swapped(tables, "2025_01_KC_LAC")[0], day("09-09"))

    assert await observing.value("select wins + losses from nfl.standings where team = 'KC'") == 1
    assert [game["week"] for game in (await observing.get("/v1/games"))["items"]] == [1, 15]
    await observing.release(tables, day("09-10"))
    assert (await judged(observing))["2025_01_KC_LAC"] == ("available",)


async def test_a_wrong_score_is_disputed_whenever_espns_final_comes_and_whatever_it_does_next(observing):
    early, late = "2025_01_BAL_BUF", "2025_01_MIN_CHI"
    tables = excerpt(early, late)
    tables.of("schedule", early)[0]["away_score"], tables.of("schedule", late)[0]["home_score"] = 42, 28
    await observe(observing, espn_final(early), with_status(espn_final(late), "IN_PROGRESS"))
    await observing.release(tables, day("09-09T09:00"), plays="disabled")

    await observe(observing, with_status(espn_final(early), "IN_PROGRESS"), espn_final(early), espn_final(late))

    assert await judged(observing) == dict.fromkeys((early, late), ("incomplete", "score_dispute"))
    assert (await observing.game(early))["basis"] == "live"


async def test_a_game_abroad_does_not_come_home_when_the_schedule_loses_its_locations(running):
    tables = excerpt("2025_01_KC_LAC", "2025_03_DEN_LAC")
    await running.release(tables, day("09-23"), plays="disabled")
    for row in tables.rows["schedule"]:
        del row["location"]

    await running.release(tables, day("09-24"), plays="disabled")

    sites = await running.sql("select neutral_site, stadium from nfl.games order by week")
    assert sites == [(True, None), (False, "SoFi Stadium")]


async def test_lost_ids_columns_and_flags_change_nothing_that_is_stored(running):
    tables = excerpt("2025_01_DAL_PHI", "2025_02_NYG_DAL")
    await running.release(tables, day("09-19"))
    before = await running.content()
    for row in tables.of("player_stats", "2025_01_DAL_PHI"):
        row["player_id"] *= row["position_group"] not in ("DL", "LB", "DB")
    for row in tables.rows["schedule"] + tables.rows["plays"]:
        row.update(
            {f"old_{name}": row.pop(name) for name in ("gametime", "spread_line", "rusher_player_id") if name in row}
        )
    tables.of("schedule", "2025_02_NYG_DAL")[0]["overtime"] = 0

    receipt = await running.release(tables, day("09-20"))

    reasons = {held.unit: held.reason for held in receipt.held}
    assert "player_id" in reasons["2025_01_DAL_PHI"]
    assert "kickoff, rusher_player_id, spread_line" in reasons["2025_02_NYG_DAL"]
    assert await running.content() == before


async def test_every_games_periods_and_overtime_equal_espns_and_its_parts_agree(running):
    await running.release(first_weeks(), day("09-19"))

    ours = await running.sql("select game_id, away_periods, home_periods, overtime from nfl.games order by 1")

    finals = (decode_summary(capture(path)).state for path in ESPN.glob("summary/final/2025/w0[12]/*"))
    assert ours == sorted((one.game_id, one.away_periods, one.home_periods, one.overtime) for one in finals)
    assert (
        await running.sql("select body -> 'warnings' from ledger.attestations where body -> 'warnings' <> '[]'") == []
    )
