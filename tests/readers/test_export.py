import hashlib
import json

import duckdb
import pandas
import polars as pl
import pytest

from gridwire_cli.export.folder import Format, opened
from gridwire_cli.export.snapshot import export
from gridwire_core.db.database import open_database
from gridwire_core.errors import GridwireError
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from tests.support.data import day
from tests.support.live import observe


async def exported(world, target, seasons=None, shape=Format.parquet, login="reader", meanwhile=None):
    settings = world.settings()
    url = settings.required(f"{login}_database_url")
    async with open_database(settings, url) as database, database.read() as connection:
        if meanwhile:
            await connection.execute("select from nfl.games")
            await meanwhile()
        with opened(target, shape) as folder:
            return await export(connection, folder, seasons, None, lambda *_: None)


@pytest.mark.parametrize("shape", ["parquet", "csv"])
async def test_duckdb_pandas_and_polars_open_every_file_and_find_the_databases_rows(running, league, tmp_path, shape):
    tables, broken = nflverse.tables(league, league.matches), league.week(2)[0].game_id
    tables.drop(broken, "plays")
    await running.release(tables, day("10-01"))
    await running.refresh("injuries")
    tables.correct_rushing(league.week(1)[0].game_id, 1)
    await running.release(tables, day("10-02"))

    done = await running.command("export", tmp_path / "out", "--format", shape, "--seasons", "2024-2025")

    assert (done.returncode, f"Incomplete: {broken}." in done.stderr, "nothing of 2024" in done.stderr) == (
        0,
        True,
        True,
    )
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "manifest.json",
        *(f["name"] for f in manifest["files"]),
    }
    assert [game["game_id"] for game in manifest["incomplete_games"]] == [broken]
    assert (len(manifest["releases"]["2025"]), "CC BY 4.0" in manifest["credits"][0]) == (2, True)
    for file in manifest["files"]:
        path, stored = tmp_path / "out" / file["name"], await running.value(f"select count(*) from nfl.{file['table']}")
        frames = [getattr(library, f"read_{shape}")(str(path)) for library in (pl, pandas, duckdb)]
        assert [frame.shape[0] for frame in frames] == [file["rows"]] * 3 == [stored] * 3, path.name
        assert (stored > 0, hashlib.sha256(path.read_bytes()).hexdigest()) == (True, file["sha256"])
    query = "select player_id, sum(rushing_yards), count(fg_long) from {} group by 1 order by 1"
    in_file = duckdb.sql(query.format(f"'{tmp_path}/out/player_game_stats_2025.{shape}'")).fetchall()
    assert in_file == await running.sql(query.format("nfl.player_game_stats"))


async def test_no_live_row_is_exported_and_no_text_starts_a_formula(running, today, tmp_path):
    tables = nflverse.tables(today, [])
    tables.rows["players"][0]["display_name"] = '=HYPERLINK("x")'
    await running.release(tables)
    await observe(running, espn.summary(today.week(1)[0], 60))

    manifest = await exported(running, tmp_path / "out", shape=Format.csv)

    assert await running.value("select count(*) from nfl.plays") > 0
    assert {file.rows for file in manifest.files if file.table in ("plays", "player_game_stats")} == {0}
    assert '\'=HYPERLINK("x")' in pl.read_csv(tmp_path / "out/players.csv")["name"]
    with pytest.raises(GridwireError, match="the fence does not apply"):
        await exported(running, tmp_path / "unfenced", login="publisher")


async def test_a_correction_during_an_export_reaches_none_of_its_files(season, league, tmp_path):
    before = await exported(season, tmp_path / "before")
    tables = nflverse.tables(league, league.matches)
    tables.correct_rushing(league.week(1)[0].game_id, 1)

    during = await exported(season, tmp_path / "during", meanwhile=lambda: season.release(tables))

    assert during.files == before.files != (await exported(season, tmp_path / "after")).files


async def test_a_folder_never_mixes_two_exports_and_loses_no_other_file(season, tmp_path):
    earlier = League(season=2024, teams=4, weeks=1)
    await season.release(nflverse.tables(earlier, earlier.matches))
    await exported(season, tmp_path / "out", [2024])
    (tmp_path / "own").mkdir()
    (tmp_path / "own/teams.parquet").write_text("mine")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/manifest.json").write_text("{}")
    held = {path: path.read_bytes() for path in tmp_path.glob("*/*") if path.is_file()}

    refusals = {"out": "from an earlier export", "own": "which no export lists", "site": "not the manifest"}
    for name, message in (refusals | {"own/teams.parquet/below": "Cannot write to"}).items():
        with pytest.raises(GridwireError, match=message):
            await exported(season, tmp_path / name, [2025])
    with pytest.raises(GridwireError, match="There is 2024, 2025"):
        await exported(season, tmp_path / "out", [2019])

    assert {path: path.read_bytes() for path in tmp_path.glob("*/*") if path.is_file()} == held
    assert (await exported(season, tmp_path / "out")).seasons == [2024, 2025]
