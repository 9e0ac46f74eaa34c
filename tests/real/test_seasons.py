import polars as pl
import pytest

from gridwire_schemas import topics
from gridwire_schemas.stats import PlayerLine, Stats
from tests.support.data import DATA, RELEASE, REVISIONS, day, needs_real_data
from tests.support.excerpts import rows_of
from tests.support.waiting import eventually

pytestmark = needs_real_data

SEASONS = {2019: 267, 2022: 284, 2023: 285, 2024: 285, 2025: 285}
NUMBERS = [*Stats.model_fields, "fantasy_points", "fantasy_points_ppr"]


async def assert_lines_equal_the_file(world, season):
    rows = [row for row in rows_of(RELEASE / f"stats_player/stats_player_week_{season}.csv.gz") if row["player_id"]]
    columns = [name for name in NUMBERS if name in rows[0]]
    query = f"select game_id, player_id, {', '.join(columns)} from nfl.player_game_stats where game_id like '{season}%'"
    stored = {row[:2]: row[2:] for row in await world.sql(query, login="reader")}
    assert len(columns) > 110
    assert stored == {
        (row["game_id"], row["player_id"]): tuple(round(float(row[name]), 4) if row[name] else None for name in columns)
        for row in rows
    }


@pytest.mark.timeout(900)
async def test_five_real_seasons_equal_their_files_and_end_available(running, tmp_path):
    await running.start("health", health_sweep_seconds=30)

    await running.refresh(seasons="2019,2022-2025", nflverse_folder=RELEASE, plays="disabled")

    schedule = [row for row in rows_of(RELEASE / "schedules/games.csv") if int(row["season"]) in SEASONS]
    scores = await running.sql("select game_id, away_score::text, home_score::text from nfl.games")
    assert set(scores) == {(row["game_id"], row["away_score"], row["home_score"]) for row in schedule}
    available = "select count(*) = $1 from health.game_states where state = 'available'"
    await eventually(lambda: running.value(available, sum(SEASONS.values())))
    # The comparisons would keep these two from their heartbeats, since they share this event loop.
    await running.stop("health", "publisher")
    for season in SEASONS:
        await assert_lines_equal_the_file(running, season)

    tie = await running.game("2025_04_GB_DAL")
    assert (tie["status"], tie["overtime"], tie["away"]["score"], tie["home"]["score"]) == ("final", True, 40, 40)
    assert (
        await running.value("select count(distinct team) from nfl.player_game_stats where team in ('OAK', 'LV')") == 2
    )
    assert not await running.sql("select from nfl.player_game_stats where team = 'LV' and game_id like '2019%'")
    for season_type, yards in (("REG", 4707), ("ALL", 5643)):
        (leader,) = (await running.get("/v1/totals", sort="passing_yards", season_type=season_type, limit=1))["items"]
        assert (leader["name"], leader["passing_yards"], leader["season"]) == ("Matthew Stafford", yards, 2025)
    record = next(row for row in (await running.get("/v1/standings"))["items"] if row["team"] == "GB")
    assert (record["wins"], record["losses"], record["ties"]) == (9, 7, 1)
    assert (record["division"], record["division_rank"], record["seed"]) == ("NFC North", 2, 7)

    assert (await running.command("export", tmp_path / "export", "--seasons", "2025")).returncode == 0
    lines = pl.read_parquet(tmp_path / "export/player_game_stats_2025.parquet")
    stored = f"select {', '.join(PlayerLine.model_fields)} from nfl.player_game_stats where game_id like '2025%'"
    assert lines.select(*PlayerLine.model_fields).rows() == await running.sql(f"{stored} order by game_id, player_id")


@pytest.mark.parametrize("season", [2009, 2024, 2025])
async def test_both_injury_layouts_publish_every_player(running, season):
    receipt = await running.refresh("injuries", seasons=str(season), nflverse_folder=RELEASE)

    rows = rows_of(RELEASE / f"injuries/injuries_{season}.csv")
    assert (receipt.outcome, receipt.held) == ("advanced", [])
    assert await running.value("select count(*) from nfl.injuries") == len(
        {(r["week"], r["team"], r["gsis_id"]) for r in rows}
    )


class Scenario:
    """nflverse as it stood at some time, from the final files and their earlier revisions."""

    def __init__(self, world):
        self.world = world
        for path in RELEASE.glob("*/*"):
            if path.parent.name != "players":
                world.upstream.put_file(path.parent.name, path.name, path.read_bytes(), day("01-01"))

    async def on(self, moment, *revisions, **settings):
        for pattern in revisions:
            (path,) = [*REVISIONS.glob(f"*/{pattern}.*"), *RELEASE.glob(f"*/{pattern}.*")]
            stem = path.name.partition("@")[0].partition(".")[0]
            self.without(stem)
            name = stem + (".csv.gz" if path.suffix == ".gz" else ".csv")
            self.world.upstream.put_file(path.parent.name, name, path.read_bytes(), day(moment))
        return await self.world.refresh(**settings)

    def without(self, *stems):
        files = self.world.upstream.files
        for key in [key for key in files if key[1].partition(".")[0] in stems]:
            del files[key]


@pytest.fixture
def nflverse(running):
    return Scenario(running)


FINALS = "select count(*) from nfl.games where status = 'final'"


async def test_before_the_season_a_release_is_the_schedule_alone(nflverse, running):
    nflverse.without("stats_player_week_2025", "stats_team_week_2025", "play_by_play_2025")

    receipt = await nflverse.on("09-04", "games@2025-09-04")

    assert (receipt.counts.inserted, await running.value(FINALS)) == (272, 0)


async def test_scores_and_plays_without_stats_are_held(nflverse, running):
    nflverse.without("stats_player_week_2025", "stats_team_week_2025")

    receipt = await nflverse.on("09-08T23:00", "games@2025-09-08", "play_by_play_2025@2025-09-08")

    assert (receipt.counts.held, await running.value(FINALS)) == (15, 0)


async def test_weeks_1_and_2_publish_with_plays_and_drives_and_a_second_run_writes_nothing(nflverse, running):
    await nflverse.on("09-19T12:00", "games@2025-09-19")

    game, again = await running.game("2025_02_NYG_DAL"), await running.refresh()
    assert await running.value(FINALS) == await running.value("select count(distinct game_id) from nfl.drives") == 32
    assert await running.value("select count(*) from nfl.plays") == 5527
    assert (game["overtime"], game["home"]["periods"], game["away"]["score"]) == (True, [0, 10, 7, 20, 3], 37)
    assert (again.outcome, again.counts.reused) == ("unchanged", 272)
    assert "Win probability" in (await running.http.get("/games/2025_02_NYG_DAL")).text


async def test_corrected_plays(nflverse, running):
    await nflverse.on("09-08T23:00", "games@2025-09-08", "play_by_play_2025@2025-09-08")

    await nflverse.on("09-19", "play_by_play_2025")

    corrections = await running.events(topics.CORRECTIONS)
    changed = [change for correction in corrections for change in correction.changes if change.field == "description"]
    assert (len(corrections), len(changed)) == (13, 42)


async def test_scores_ahead_of_stats_wait_for_them(nflverse, running):
    revisions = ("games@2025-12-27T2217ET", "stats_player_week_2025@2025-12-27")
    night = await nflverse.on("12-28T03:17", *revisions, plays="disabled")
    assert "2025_17_HOU_LAC" in [held.unit for held in night.held]

    revisions = ("games@2025-12-28T1106ET", "stats_player_week_2025@2025-12-28")
    morning = await nflverse.on("12-28T16:06", *revisions, plays="disabled")

    assert morning.held == []
    assert (await running.game("2025_17_HOU_LAC"))["revision"] == 1


async def test_flexed_kickoffs_move_and_keep_their_ids(nflverse, running):
    kickoffs = "select game_id, kickoff from nfl.games"
    await nflverse.on("11-12", "games@2025-11-12_approx", plays="disabled")
    before = dict(await running.sql(kickoffs))

    await nflverse.on("12-01T22:00", "games@2025-12-01", plays="disabled")

    after = dict(await running.sql(kickoffs))
    assert after.keys() == before.keys()
    assert after != before
    assert await running.events(topics.CORRECTIONS) == []


async def test_corrected_team_stats(nflverse, running):
    await nflverse.on("12-01T22:00", "games@2025-12-01", "stats_team_week_2025@2025-12-01", plays="disabled")

    await nflverse.on("12-16", "stats_team_week_2025@2025-12-16_approx", plays="disabled")

    corrections = await running.events(topics.CORRECTIONS)
    assert (len(corrections), {correction.game_id[:7] for correction in corrections}) == (6, {"2025_13"})


async def test_a_finished_season_that_is_rebuilt_keeps_no_row_of_the_old_build(nflverse, running):
    ids = "select distinct player_id from nfl.player_game_stats"
    await nflverse.on("09-22", "stats_player_week_2023@2025-09-22", seasons="2023", plays="disabled")
    before = set(await running.sql(ids))

    await nflverse.on("12-31", "stats_player_week_2023", seasons="2023", plays="disabled")

    assert before - set(await running.sql(ids))
    await assert_lines_equal_the_file(running, 2023)


async def test_parquet_gives_the_same_games_as_csv(running, tmp_path):
    samples = DATA / "nflverse/parquet_samples"
    for source in (*RELEASE.glob("stats_*/*2025*"), samples / "games@2025-11-12.parquet"):
        (tmp_path / source.name.replace("@2025-11-12", "")).symlink_to(source)
    (tmp_path / "play_by_play_2025.parquet").symlink_to(samples / "play_by_play_2025_week1.parquet")

    await running.refresh(nflverse_folder=tmp_path)

    complete = "select count(*) from nfl.games where status = 'final' and failed_checks = '{}' and week = 1"
    assert (await running.value(complete), await running.value("select count(*) from nfl.plays")) == (16, 2738)


async def test_the_retired_layout_is_refused_by_name(running, tmp_path):
    (tmp_path / "games.csv").symlink_to(RELEASE / "schedules/games.csv")
    (tmp_path / "stats_player_week_2024.csv").symlink_to(DATA / "nflverse/legacy/player_stats_2024.csv")

    receipt = await running.refresh(seasons="2024", nflverse_folder=tmp_path)

    assert (receipt.reason, "lacks the required column(s) team" in receipt.detail) == ("changed_layout", True)
