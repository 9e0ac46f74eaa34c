"""The manual's SQL section, run as it is written."""

import asyncio
import os
import re
import subprocess
import sys

import polars as pl

from gridwire_local.simulator import nflverse
from tests.support.data import ROOT

MANUAL = (ROOT / "docs/readers.md").read_text(encoding="utf-8")


async def test_the_manuals_snippet_takes_every_relation_through_pandas_to_parquet(season, league, tmp_path):
    tables = nflverse.tables(league, league.matches)
    tables.correct_rushing(league.week(1)[0].game_id, 1)
    await season.release(tables)
    (snippet,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    listed = "".join(line for line in MANUAL.splitlines() if line.startswith("| `"))
    relations = re.findall(r"`((?:nfl|health)\.\w+)`", listed)
    script = "\n".join(snippet.replace("nfl.plays", name).replace("plays.parquet", name) for name in relations)
    environment = os.environ | {"GRIDWIRE_READER_DATABASE_URL": season.values["reader_database_url"]}

    done = await asyncio.to_thread(
        subprocess.run, [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )

    assert (done.returncode, done.stderr, len(relations) > 15) == (0, "", True)
    for name in relations:
        stored = await season.value(f"select count(*) from {name}", login="reader")
        assert (pl.read_parquet(tmp_path / name).height, stored > 0) == (stored, name != "nfl.situations"), name
    plays = pl.read_parquet(tmp_path / "nfl.plays")
    assert (set(plays["extras"]), plays["down"].dtype, plays["down"].has_nulls()) == ({"{}"}, pl.Int64, True)


async def test_the_manuals_queries_give_rows(season, league):
    queries = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)

    # So that there is history before the kickoffs.
    await season.sql("update nfl.games set kickoff = now()")

    for query in queries:
        rows = await season.sql(query.replace("2025_04_GB_DAL", league.week(1)[0].game_id), login="reader")
        assert None not in rows[-1], query
    assert len(queries) > 1
