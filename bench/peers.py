"""How people load a season today: peers.py pandas|dlt|polars FOLDER core|all. Each reads the columns it keeps."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CORE_COLUMNS = [
    *("game_id", "play_id", "fixed_drive", "qtr", "time", "posteam", "down", "ydstogo", "yardline_100", "play_type"),
    *("desc", "yards_gained", "sp", "touchdown", "first_down", "penalty", "interception", "fumble_lost", "epa"),
    *("passer_player_id", "rusher_player_id", "receiver_player_id", "total_home_score", "total_away_score", "home_wp"),
]
FILES = {
    "games": "games.csv",
    "teams": "stats_team_week_2025.csv.gz",
    "lines": "stats_player_week_2025.csv.gz",
    "plays": "play_by_play_2025.csv.gz",
}


def with_pandas(folder: Path, url: str, play_columns: list[str] | None) -> None:
    import pandas as pd

    for table, name in FILES.items():
        rows = pd.read_csv(folder / name, usecols=play_columns if table == "plays" else None, low_memory=False)
        rows = rows[rows.season == 2025] if table == "games" else rows
        rows.to_sql(f"pandas_{table}", url.replace("postgresql:", "postgresql+psycopg2:"), index=False)


def with_dlt(folder: Path, url: str, play_columns: list[str] | None) -> None:
    """From Arrow tables and through COPY, which is its fastest way."""
    os.environ.update(RUNTIME__DLTHUB_TELEMETRY="false", RUNTIME__LOG_LEVEL="ERROR")
    import dlt
    import pyarrow.compute
    import pyarrow.csv

    resources = []
    for table, name in FILES.items():
        options = pyarrow.csv.ConvertOptions(include_columns=play_columns if table == "plays" else None)
        rows = pyarrow.csv.read_csv(folder / name, convert_options=options)
        rows = rows.filter(pyarrow.compute.field("season") == 2025) if table == "games" else rows
        resources.append(dlt.resource([rows], name=table, write_disposition="merge", merge_key="game_id"))
    with TemporaryDirectory() as work:
        pipeline = dlt.pipeline("bench", work, destination=dlt.destinations.postgres(url), dataset_name="dlt")
        pipeline.run(resources, loader_file_format="csv")


def with_polars(folder: Path, url: str, play_columns: list[str] | None) -> None:
    import polars as pl

    for table, name in FILES.items():
        rows = pl.read_csv(
            folder / name, columns=play_columns if table == "plays" else None, infer_schema_length=10_000
        )
        rows = rows.filter(season=2025) if table == "games" else rows
        rows.write_database(f"polars_{table}", url, engine="adbc")


PEERS = {"pandas": with_pandas, "dlt": with_dlt, "polars": with_polars}

if __name__ == "__main__":
    peer, files, columns = sys.argv[1:]
    PEERS[peer](Path(files), os.environ["GRIDWIRE_DATABASE_URL"], CORE_COLUMNS if columns == "core" else None)
