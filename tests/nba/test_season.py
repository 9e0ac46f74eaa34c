"""The real season of 2023-24, from its files to the reader's tables."""

import re
from collections import Counter
from datetime import UTC, datetime

from gridwire_nba.teams import CODE_OF_ID
from gridwire_schemas.nba import NbaPlayerLine, NbaTeamStats
from tests.nba.support import RELEASE, real_rows
from tests.support.data import ROOT, needs_real_data
from tests.support.leagues import states_of

pytestmark = needs_real_data

CODES = CODE_OF_ID | {"31": "EAST", "32": "WEST"}
SAMPLED = ("minutes", "three_point_field_goals_made", "rebounds", "assists", "points")


def _number(cell):
    return float(cell) if cell else None


def _result(row):
    sides = []
    for side in ("away", "home"):
        quarters = [int(points) for points in re.findall(r"(\d+)\.0", row[f"{side}_linescores"])]
        sides += [CODES[row[f"{side}_id"]], row[f"{side}_display_name"], int(row[f"{side}_score"]), quarters]
    when = (row["game_date"], datetime.fromisoformat(row["game_date_time"]))
    where = (row["venue_full_name"], row["neutral_site"] == "True")
    return (row["game_id"], *when, *where, float(row["status_period"]) > 4, *sides)


async def test_the_season_equals_its_files_and_counts_each_game_once(world):
    receipt = await world.refresh(
        league="nba", as_of=datetime(2024, 7, 1, tzinfo=UTC), nba_seasons="2024", nba_folder=RELEASE
    )
    assert (receipt.outcome, receipt.held, receipt.incomplete, receipt.unknown_columns) == ("advanced", [], [], [])

    async def read(query):
        return await world.sql(query, login="reader")

    schedule, players = real_rows("nba_schedule"), real_rows("player_box")
    finals = {row["game_id"]: row for row in schedule if row["status_type_name"] == "STATUS_FINAL"}
    assert len(finals) == 1320
    assert await read("""
        select game_id, gameday::text, kickoff, stadium, neutral_site, overtime,
            away_team, away_name, away_score, away_periods, home_team, home_name, home_score, home_periods
        from nba.games where status = 'final' and settled order by game_id""") == sorted(map(_result, finals.values()))
    stats = list(NbaTeamStats.model_fields)
    assert set(await read(f"select game_id, team, {', '.join(stats)} from nba.team_game_stats")) == {
        (row["game_id"], CODES[row["team_id"]], *(_number(row[stat]) for stat in stats))
        for row in real_rows("team_box")
    }
    others = ", ".join(NbaPlayerLine.model_fields.keys() - {"player_id", "team", *SAMPLED})
    lines = f"select game_id, player_id, team, {', '.join(SAMPLED)}, num_nonnulls({others}) from nba.player_game_stats"
    assert set(await read(lines)) == {
        (row["game_id"], row["athlete_id"], CODES[row["team_id"]], *(_number(row[stat]) for stat in SAMPLED), 0)
        for row in players
    }

    states = await states_of(world, "nba")
    assert {game_id for game_id, state in states.items() if state == "available"} == finals.keys()
    assert "incomplete" not in states.values()
    assert await read("select game_id, status, home_score from nba.games where status <> 'final' order by 1") == [
        ("401585204", "postponed", None),
        ("401585217", "postponed", None),
    ]

    assert await read("select wins + losses, ties, count(*) from nba.standings group by 1, 2") == [(82, 0, 30)]
    assert await read("select wins, losses, win_percentage from nba.standings where team = 'BOS'") == [(64, 18, 0.78)]
    regular = {
        row["game_id"] for row in finals.values() if (row["season_type"], row["type_abbreviation"]) == ("2", "STD")
    }
    games, points = Counter(), Counter()
    for row in players:
        if row["game_id"] in regular and row["minutes"]:
            games[row["athlete_id"]] += 1
            points[row["athlete_id"]] += int(row["points"])
    totals = await read("select player_id, games, points, steals from nba.player_totals where game_type = 'REG'")
    assert set(totals) == {(player, games[player], points[player], None) for player in games}
    assert set(await read("select game_type from nba.player_totals")) == {("REG",), ("PLAYIN",), ("POST",)}
    (documented,) = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/nba.md").read_text(), re.DOTALL)
    _name, team, played, per_game = (await read(documented))[0]
    assert (team, played, float(per_game)) == ("DAL", 70, 33.9)
