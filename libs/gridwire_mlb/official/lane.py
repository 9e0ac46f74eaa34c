"""From a schedule and the finals that were read with it, to a run's units."""

from collections.abc import Sequence

from gridwire_core.clock import FIRST_SEASON
from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified
from gridwire_mlb.league import MLB
from gridwire_mlb.official import assets
from gridwire_mlb.official.assets import FINALS, SCHEDULE, FinalsFile, Reading, Schedule, final_score, official_status
from gridwire_mlb.statsapi.feed import Feed
from gridwire_mlb.statsapi.listings import Listing
from gridwire_schemas.games import Status
from gridwire_schemas.leagues import LeagueObservation, LeagueRow, LeagueSighting
from gridwire_schemas.mlb import MlbUnit
from gridwire_schemas.releases import Held

MAPPING_VERSION = 1

_RESULT = {"away_score", "home_score", "away_periods", "home_periods", "overtime"}


class GamesLane:
    name = "games"
    league = MLB
    first_season = FIRST_SEASON
    mapping_version = MAPPING_VERSION
    datasets: Sequence[str] = (SCHEDULE, FINALS)
    switched_off: Sequence[str] = ()
    wanted = staticmethod(assets.wanted)

    def observe(self, season: int, first: Certified) -> LeagueObservation | None:
        schedule = Schedule.model_validate_json(first.path.read_bytes())
        if not schedule.games:
            return None
        return LeagueObservation(
            provider=MLB.provider,
            season=season,
            as_of=first.asset.updated_at,
            complete=schedule.complete,
            games=[_sighting(game, game.state.game_id in schedule.contested) for game in schedule.games],
        )

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        schedule = Schedule.model_validate_json(files[SCHEDULE].path.read_bytes())
        listed = {game.state.game_id: game for game in schedule.games}
        # No run has every final, so what one lacks says nothing.
        assembly.partial = True
        assembly.unreadable += schedule.unreadable
        read_before: set[str] = set()
        for entry in FinalsFile(files[FINALS].path):
            if isinstance(entry, Reading):
                assembly.stats_built_at = entry.begun_at
                assembly.unreadable += entry.failures
                read_before = set(entry.read_before)
                continue
            game_id = entry.listing.state.game_id
            if objection := _objection(entry, listed.get(game_id), game_id in schedule.contested):
                assembly.unreadable.append(Held(unit=f"feed/{game_id}", reason=f"malformed: {objection}"))
            else:
                _add(assembly, _result(entry, listed.get(game_id)))
        for game_id, game in listed.items():
            is_final = game.state.status is Status.FINAL
            if game_id not in assembly.hashes and not (is_final and game_id in read_before):
                # A status that is not understood takes no result away.
                _add(assembly, MlbUnit(schedule=game.row(), unread=is_final or game.state.status is Status.UNKNOWN))


def _sighting(game: Listing, contested: bool) -> LeagueSighting:
    away, home = final_score(game)
    status = official_status(game)
    return LeagueSighting(**game.fixture, status=status, away_score=away, home_score=home, contested=contested)


def _objection(feed: Feed, listed: Listing | None, contested: bool) -> str | None:
    """Where the provider contradicts itself about a result, neither word is taken."""
    if contested:
        return "the schedule lists the game twice, with different results"
    if listed is None:
        return None
    ours, theirs = feed.listing.state, listed.state
    if (ours.away_team, ours.home_team) != (theirs.away_team, theirs.home_team):
        return f"the feed has {ours.away_team} at {ours.home_team}, which the schedule does not"
    if theirs.status is Status.FINAL and final_score(feed.listing) != final_score(listed):
        scheduled = f"{theirs.away_score}-{theirs.home_score}"
        return f"the feed says {ours.away_score}-{ours.home_score}, and the schedule {scheduled}"
    return None


def _result(feed: Feed, listed: Listing | None) -> MlbUnit:
    """A schedule that does not yet have the game as final is older than its feed, and may have another day for it."""
    place = listed if listed and listed.state.status is Status.FINAL else feed.listing
    row = LeagueRow.model_validate(place.row().model_dump() | feed.listing.state.model_dump(include=_RESULT))
    return MlbUnit(schedule=row, left_out=feed.left_out, **vars(feed.parts))


def _add(assembly: Assembly, unit: MlbUnit) -> None:
    assembly.add(unit.schedule.game_id, MlbUnit, unit.model_dump_json().encode())
