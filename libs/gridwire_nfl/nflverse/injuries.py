"""Injury reports, in the layout that ends with `date_modified` and the one from 2025 that drops it."""

from collections import defaultdict
from pathlib import Path

import polars as pl

from gridwire_core.feeds.failures import NotFound, TooLarge
from gridwire_core.files.kinds import COUNT, IDENTIFIER, INSTANT, TEAM, TEXT
from gridwire_core.files.omissions import MOST_NAMED, NOTHING, Omitted, detail, left_out, unreadable
from gridwire_core.files.tables import DEFECT, Layout, marked, of_season, read_table
from gridwire_core.releases.datasets import Units
from gridwire_nfl.nflverse.assets import MAX_REPORTS
from gridwire_nfl.nflverse.game_ids import own_codes
from gridwire_nfl.teams import TEAMS, schedule_code
from gridwire_nfl.weeks import game_type_of
from gridwire_schemas.injuries import Injury, report_key
from gridwire_schemas.units import InjuryUnit

_DETAILS = ("report_primary_injury", "report_secondary_injury", "practice_primary_injury", "practice_secondary_injury")
LAYOUT = Layout(
    required={
        **dict.fromkeys(("season", "week"), COUNT),
        **dict.fromkeys(("report_status", "practice_status"), TEXT),
        "team": TEAM,
        "gsis_id": IDENTIFIER,
    },
    optional=dict.fromkeys(("full_name", "position", *_DETAILS), TEXT),
    incidental={"date_modified": INSTANT},
    unkept=("season_type", "game_type", "first_name", "last_name"),
)

# A week and a team. None stands for any.
_Place = tuple[int | None, str | None]


def read_injuries(path: Path, name: str, season: int) -> Units:
    """Each team's report for each week, and the rows that could belong to none."""
    table = read_table(path, name, LAYOUT)
    rows = of_season(table.rows, name, season)
    if rows.is_empty():
        raise NotFound(f"{name} has no rows")
    rows = _latest_entries(_placed(rows, season)).rename({"full_name": "name"})
    places = rows.select("week", "team").drop_nulls().unique().sort("week", "team")
    if places.height > MAX_REPORTS:
        raise TooLarge(f"{name} has {places.height:,} reports, and the limit is {MAX_REPORTS:,}")
    omitted = _omitted(rows, name)
    rows = rows.rename({"gsis_id": "player_id"})
    unknown = [field for field in Injury.model_fields if not rows[field].count()]
    entries: dict[_Place, list[Injury]] = defaultdict(list)
    for row in rows.filter(pl.col(DEFECT).is_null()).sort("player_id").iter_rows(named=True):
        entries[row["week"], row["team"]].append(Injury.model_validate(row))

    reports, unclaimed = {}, dict(omitted)
    for week, team in places.iter_rows():
        # A row without a week or a team is named by every report that it could be missing from.
        its_rows = NOTHING
        for place in ((week, team), (week, None), (None, team), (None, None)):
            its_rows += omitted.get(place, NOTHING)
            unclaimed.pop(place, None)
        players, named = entries[week, team], left_out({"players": its_rows})
        reports[report_key(season, week, team)] = InjuryUnit(
            season=season, week=week, team=team, players=players, left_out=named, unknown=unknown
        )
    strays = {f"week {week or '?'}, {team or '?'}": its_rows for (week, team), its_rows in unclaimed.items()}
    return reports, table.ignored + unreadable(name, strays)


def _placed(rows: pl.DataFrame, season: int) -> pl.DataFrame:
    """A week or a team that cannot be right becomes null."""
    rows = rows.with_columns(own_codes("team", season))
    weeks = [week for week in rows["week"].drop_nulls().unique() if game_type_of(season, week)]
    is_week = pl.col("week").is_in(weeks)
    # An unknown code that several players share is a team's new one, and one player's is a slip.
    is_team = pl.col("team").is_in([schedule_code(team, season) for team in TEAMS])
    is_team |= pl.col("gsis_id").n_unique().over("team") > 1
    rows = marked(rows, ~is_week, pl.format("week is '{}', which the season does not have", "week"))
    for column in ("week", "team", "gsis_id"):
        rows = marked(rows, pl.col(column).is_null(), f"{column} is blank")
    rows = marked(rows, ~is_team, pl.format("team is '{}', which is no team's code", "team"))
    return rows.with_columns(pl.when(is_week).then("week"), pl.when(is_team).then("team"))


def _latest_entries(rows: pl.DataFrame) -> pl.DataFrame:
    """A player who is there twice keeps the entry modified last. Where that does not tell, neither is kept."""
    entry = pl.struct("week", "team", "gsis_id")
    if not rows.select(entry.is_duplicated().any()).item():
        return rows
    comparable = pl.all_horizontal(pl.col("week", "team", "gsis_id", "date_modified").is_not_null()).all().over(entry)
    rows = rows.filter(~comparable | (pl.col("date_modified") == pl.col("date_modified").max().over(entry)))
    return marked(rows, entry.is_duplicated(), "this gsis_id has more than one row")


def _omitted(rows: pl.DataFrame, name: str) -> dict[_Place, Omitted]:
    faulty = rows.filter(pl.col(DEFECT).is_not_null()).select("week", "team", detail(name, "gsis_id", "name"))
    groups = faulty.group_by("week", "team", maintain_order=True).agg(pl.col("detail").head(MOST_NAMED), pl.len())
    return {(week, team): Omitted(details, count) for week, team, details, count in groups.iter_rows()}
