"""Injury reports, in the layout that ends with `date_modified` and the one from 2025 that drops it."""

from pathlib import Path

import polars as pl
from pydantic import ValidationError

from gridwire_feeds.failures import Corrupt, NotFound
from gridwire_feeds.nflverse.tables import COUNT, DEFECT, TEXT, Layout, only_season, read_table
from gridwire_feeds.teams import schedule_code
from gridwire_schemas.envelope import describe
from gridwire_schemas.injuries import Injury, report_key
from gridwire_schemas.releases import Held
from gridwire_schemas.units import InjuryUnit

_DETAILS = ("report_primary_injury", "report_secondary_injury", "practice_primary_injury", "practice_secondary_injury")
LAYOUT = Layout(
    required={
        "season": COUNT,
        "week": COUNT,
        **dict.fromkeys(("team", "gsis_id", "report_status", "practice_status"), TEXT),
    },
    optional=dict.fromkeys(("full_name", "position", "date_modified", *_DETAILS), TEXT),
    incidental={},
)


def read_injuries(path: Path, name: str, season: int) -> tuple[list[InjuryUnit], list[Held]]:
    """Each team's report for each week, and those that could not be read."""
    table = only_season(read_table(path, name, LAYOUT), name, season).rename(
        {"gsis_id": "player_id", "full_name": "name"}
    )
    if table.is_empty():
        raise NotFound(f"{name} has no rows")
    # Such a row could be anyone's, and leaving it out would record its player as no longer listed.
    if (strays := table.filter(pl.col("week").is_null() | pl.col("team").is_null())).height:
        raise Corrupt(strays[DEFECT][0] or f"{name} has a row without a week or a team")
    codes = {code: schedule_code(code, season) for code in table["team"].unique()}
    table = table.with_columns(pl.col("team").replace(codes)).sort("week", "team", "date_modified", maintain_order=True)
    reports, unreadable = [], []
    for (week, team), rows in table.group_by("week", "team", maintain_order=True):
        try:
            # A player who is there twice keeps the entry modified last.
            entries = {row["player_id"]: Injury.model_validate(row) for row in rows.iter_rows(named=True)}
            players = sorted(entries.values(), key=lambda entry: entry.player_id)
            reports.append(InjuryUnit(season=season, week=week, team=team, players=players))
        except ValidationError as error:
            unit = report_key(season, week, ascii(team)[:10].strip("'"))
            unreadable.append(Held(unit=unit, reason=f"malformed: {name}: {describe(error)}"))
    return reports, unreadable
