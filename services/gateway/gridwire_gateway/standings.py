"""A season's table, as it stands or as it stood after a week."""

from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_gateway.views import Standing
from gridwire_nfl.parts import TOUCHDOWNS
from gridwire_nfl.standings.ranking import Place, places_of
from gridwire_nfl.standings.records import Meeting, Outcome, records_of, win_share
from gridwire_nfl.teams import conference_of, division_of

SQL = load_queries(__file__)
_MEETINGS = SQL["meetings"].format(touchdowns=" + ".join(TOUCHDOWNS))


async def read_standings(database: Database, season: int | None, week: int | None) -> list[Standing]:
    async with database.read() as connection:
        if (season := await connection.fetchval(SQL["season"], season)) is None:
            return []
        meetings = tuple(Meeting(*row) for row in await connection.fetch(_MEETINGS, season, week))
        doubts = await connection.fetch(SQL["doubts"], season, week)
        names = {row["team"]: row["name"] for row in await connection.fetch(SQL["names"])}
    table = []
    for standing in _table(season, meetings):
        incomplete = [game_id for game_id, *teams in doubts if standing.team in teams]
        table.append(standing.model_copy(update={"name": names.get(standing.team), "incomplete_games": incomplete}))
    return table


# Early in a season nearly every team is tied with others, and the tiebreakers go deep.
@lru_cache(maxsize=64)
def _table(season: int, meetings: tuple[Meeting, ...]) -> list[Standing]:
    records = records_of(meetings)
    places, shares = places_of(season, records), [win_share(outcomes) for outcomes in records.values()]
    table = []
    for team, outcomes in records.items():
        rank = 1 + sum(share > win_share(outcomes) for share in shares)
        table.append(_standing(season, rank, team, outcomes, places.get(team)))
    return sorted(table, key=lambda standing: (standing.rank, standing.team))


def _standing(season: int, rank: int, team: str, outcomes: list[Outcome], place: Place | None) -> Standing:
    wins = [outcome.wins for outcome in outcomes]
    percentage = Decimal(str(win_share(outcomes))).quantize(Decimal("0.001"), ROUND_HALF_UP)
    standing = Standing(
        season=season,
        rank=rank,
        team=team,
        name=None,
        wins=wins.count(1),
        losses=wins.count(0),
        ties=wins.count(0.5),
        win_percentage=float(percentage) if outcomes else None,
        points_for=sum(outcome.scored for outcome in outcomes),
        points_against=sum(outcome.allowed for outcome in outcomes),
        incomplete_games=[],
    )
    if place is None:
        return standing
    groups = {"conference": conference_of(team), "division": division_of(team)}
    tiebreak = place.division_tiebreak or place.conference_tiebreak
    return standing.model_copy(update={**groups, **vars(place), "tiebreak": tiebreak})
