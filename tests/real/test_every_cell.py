"""Every cell of the real files is in SQL and in the export, and the manual's recipes give the files' own sums."""

import re

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from gridwire_cli.export.frames import frame_of, schema_of
from gridwire_schemas.base import TABLE_LANES
from tests.real.recipes import MORE, from_the_files
from tests.support.data import RELEASE, REVISIONS, ROOT, day, needs_real_data

pytestmark = needs_real_data

col = pl.col
LINE = ["game_id", "player_id"]
SHORT_CHART = "depth_charts_2025.parquet/LAC, 2025-12-18 07:18"
NEXT_GEN = ["season_type", "ngs_week", "player_gsis_id"]


def text_of(path):
    rows = pl.read_parquet(path).cast(pl.String) if path.suffix == ".parquet" else pl.read_csv(path, infer_schema=False)
    return rows.with_columns(pl.all().str.strip_chars().replace("", None))


def files_of(season):
    """For each relation, its name in an export, its file without what docs/sources.md says is not kept, and a key."""

    def its(path):
        return text_of(path).filter(season=str(season))

    found = {
        "rosters": ("rosters", its(MORE / f"weekly_rosters/roster_weekly_{season}.csv.gz"), None),
        "snap_counts": ("snap_counts", its(MORE / f"snap_counts/snap_counts_{season}.csv.gz"), None),
    }
    for name in ("ngs_passing", "ngs_rushing", "ngs_receiving"):
        found[name] = (name, its(MORE / f"nextgen_stats/{name}.csv.gz").rename({"week": "ngs_week"}), NEXT_GEN)
    if season == 2024:
        injuries = its(RELEASE / "injuries/injuries_2024.csv").drop("game_type", "first_name", "last_name")
        injuries = injuries.sort("date_modified").unique(["week", "team", "gsis_id"], keep="last")
        return found | {
            "depth_charts": ("depth_charts", its(MORE / "depth_charts/depth_charts_2024.csv.gz").unique(), None),
            "injuries": ("injuries", injuries.rename({"gsis_id": "player_id", "full_name": "name"}), None),
        }
    schedule = its(RELEASE / "schedules/games.csv")
    abroad = (col("location") == "Neutral") & (col("game_type") != "SB")
    players = its(RELEASE / "stats_player/stats_player_week_2025.csv.gz").drop_nulls("player_id")
    return found | {
        "schedules": ("games", schedule.with_columns(pl.when(~abroad).then("stadium")), ["game_id"]),
        "player_stats": ("player_game_stats", players, LINE),
        "team_stats": ("team_game_stats", its(RELEASE / "stats_team/stats_team_week_2025.csv.gz"), None),
        "pbp": ("pbp", its(RELEASE / "pbp/play_by_play_2025.csv.gz"), ["game_id", "play_id"]),
        "ftn_charting": ("ftn_charting", its(MORE / "ftn_charting/ftn_charting_2025.csv.gz").drop("date_pulled"), None),
    }


def typed_like(text, stored):
    def typed(column):
        if stored[column].dtype == pl.Boolean:
            return col(column).is_in(["TRUE", "1"])
        if stored[column].dtype == pl.Datetime:
            return col(column).str.to_datetime(time_unit="us", time_zone="UTC")
        return col(column).str.to_date() if stored[column].dtype == pl.Date else col(column).cast(stored[column].dtype)

    return text.select(map(typed, text.columns))


def assert_has_every_cell(stored, text, key):
    expected = typed_like(text, stored)
    key = key or [column for column in text.columns if not expected[column].dtype.is_float()]
    assert_frame_equal(stored.select(text.columns).sort(key), expected.sort(key), rel_tol=0, abs_tol=1e-12)


async def frame(world, query, *values):
    async with world.connection("reader") as connection:
        return frame_of(await schema_of(connection, query), await connection.fetch(query, *values))


async def assert_season_is_whole(world, season, folder):
    assert (await world.command("export", folder, "--seasons", season)).returncode == 0
    for relation, (exported, text, key) in files_of(season).items():
        assert_has_every_cell(await frame(world, f"select * from nfl.{relation} where season = {season}"), text, key)
        assert_has_every_cell(pl.read_parquet(folder / f"{exported}_{season}.parquet"), text, key)


async def load_tables(world, season, *lanes):
    for lane in lanes:
        receipt = await world.refresh(lane, seasons=str(season), nflverse_folder=MORE)
        held = [SHORT_CHART] if (season, lane) == (2025, "depth_charts") else []
        assert (receipt.outcome, [one.unit for one in receipt.held], receipt.unknown_columns) == ("advanced", held, [])


async def test_2024_with_weekly_depth_charts_and_dated_injuries(running, tmp_path):
    await load_tables(running, 2024, "rosters", "snap_counts", "depth_charts", "next_gen")
    await running.refresh("injuries", seasons="2024", nflverse_folder=RELEASE)

    await assert_season_is_whole(running, 2024, tmp_path / "export")
    super_bowl = await running.get("/v1/next_gen/passing", season=2024, week=22)
    assert [(row["team"], row["ngs_week"]) for row in super_bowl["items"]] == [("KC", 23), ("PHI", 23)]
    await running.refresh(seasons="2024", nflverse_folder=RELEASE, plays="disabled")
    wild_card = await running.get("/v1/depth_charts", season=2024, week=19, team="BUF")
    assert {slot["game_type"] for slot in wild_card["items"]} == {"WC"}
    assert await running.sql("select distinct team from nfl.ngs_passing where team_abbr = 'LAR'") == [("LA",)]


async def assert_every_days_chart_is_there(world, folder):
    text = text_of(MORE / "depth_charts/depth_charts_2025.parquet")
    text = text.remove(team="LAC", dt="2025-12-18T07:18:49Z")
    slots = await frame(world, "select * from nfl.depth_charts")
    assert slots.height == pl.read_parquet(folder / "depth_charts_2025.parquet").height < text.height / 20
    days = typed_like(text.select("team", "dt").unique(), slots).rename({"dt": "day"})
    charts = slots.join(days, on="team").filter(col("dt") <= col("day"), (col("until") > col("day")).fill_null(True))
    assert_has_every_cell(charts.with_columns(dt="day"), text, ["dt", "team", "pos_grp_id", "pos_slot", "pos_rank"])


async def assert_recipes_give_the_files_sums(world, before_the_season):
    page = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
    recipes, expected = dict(re.findall(r"^## (.+?)\n.*?```sql\n(.*?)```", page, re.DOTALL | re.M)), from_the_files()
    assert (len(recipes), recipes.keys()) == (10, expected.keys())
    for heading, query in recipes.items():
        rows = await world.sql(query.replace("2025-09-04T12:00:00Z", before_the_season.isoformat()), login="reader")
        theirs = {key: pytest.approx(figures, abs=1e-9) for key, *figures in expected[heading].rows()}
        assert ({key: list(map(float, figures)) for key, *figures in rows}, len(rows) > 1) == (theirs, True), heading


@pytest.mark.timeout(900)
async def test_2025_with_its_recipes_ids_and_appearances(running, tmp_path):
    (tmp_path / "games.csv").symlink_to(REVISIONS / "schedules/games@2025-09-04.csv")
    await running.refresh(nflverse_folder=tmp_path, as_of=day("09-04"))
    before_the_season = await running.value("select now()")
    receipt = await running.refresh(nflverse_folder=RELEASE, as_of=day("12-31").replace(year=2026, month=3))
    await load_tables(running, 2025, *TABLE_LANES)

    assert (receipt.held, receipt.unknown_columns) == ([], [])
    await assert_season_is_whole(running, 2025, tmp_path / "export")
    await assert_every_days_chart_is_there(running, tmp_path / "export")
    await assert_recipes_give_the_files_sums(running, before_the_season)

    found = (await running.get("/v1/games/2025_02_WAS_GB/appearances", limit=200))["items"]
    packers = {one["name"]: (one["status"], one["has_line"], one["offense_snaps"]) for one in found}
    assert (packers["Jayden Reed"], packers["Zach Tom"]) == (("played", False, 5), ("inactive", False, None))
    assert packers["Malik Willis"] == ("did_not_play", False, None)
    (mahomes,) = (await running.get("/v1/players", sleeper_id="4046"))["items"]
    assert (mahomes["name"], mahomes["ids"]["yahoo"]) == ("Patrick Mahomes", ["30123"])
    (reed,) = (await running.get("/v1/totals", player_id="00-0039146"))["items"]
    his_games = text_of(MORE / "snap_counts/snap_counts_2025.csv.gz").filter(player="Jayden Reed", game_type="REG")
    assert reed["games_played"] == his_games.height > reed["games"]
    # The register has swapped the ids of the two Jonah Williamses.
    assert await running.sql("select distinct player_id from nfl.snap_counts where player = 'Jonah Williams'") == [
        (None,)
    ]
    assert await running.value("select avg(team_is_whole::integer) from nfl.snap_counts") > 0.8
    assert (await running.command("export", tmp_path / "csv", "--format", "csv")).returncode == 0
    for path in (tmp_path / "csv").glob("*.csv"):
        assert (
            pl.read_csv(path, infer_schema_length=None).shape
            == pl.read_parquet(tmp_path / "export" / f"{path.stem}.parquet").shape
        )
