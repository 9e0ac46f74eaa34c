"""What MLB's tests share: the real captures, and a games lane that runs without a broker."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from tempfile import TemporaryFile
from types import SimpleNamespace

from gridwire_core.feeds.failures import FeedError
from gridwire_core.releases.assembly import Assembly
from gridwire_mlb.official.lane import GamesLane
from gridwire_mlb.statsapi.feed import read_feed
from gridwire_schemas.games import Status
from gridwire_schemas.mlb import MlbGame, MlbSide, MlbUnit
from tests.support.data import DATA

MLB_DATA = DATA / "mlb"
FINALS = sorted((MLB_DATA / "feed_final").glob("*.gz"))
POLLS = sorted((MLB_DATA / "schedule_polls").glob("*.gz"))
START = datetime(2025, 6, 10, 17, 5, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def game_of(document, basis="official"):
    """The game that a feed would become."""
    feed = read_feed(document)
    state = feed.listing.state
    away = MlbSide(team=state.away_team, score=state.away_score, periods=state.away_periods)
    home = MlbSide(team=state.home_team, score=state.home_score, periods=state.home_periods)
    return feed.parts.added_to(MlbGame(**state.model_dump(), basis=basis, as_of=START, away=away, home=home))


def box(document, side="away"):
    return document["liveData"]["boxscore"]["teams"][side]


def stats(document, role="batting", side="away"):
    """Those of the first batter or pitcher."""
    first = box(document, side)["batters" if role == "batting" else "pitchers"][0]
    return box(document, side)["players"][f"ID{first}"]["stats"][role]


def plays(document):
    return document["liveData"]["plays"]["allPlays"]


@dataclass
class Topic:
    """A broker with only the topic of games."""

    games: list = field(default_factory=list)

    async def records(self, _topic):
        for game in self.games:
            yield SimpleNamespace(key=game.game_id, value=game.model_dump_json().encode())

    def publish(self, document, **changes):
        game = game_of(document)
        basis = "official" if game.status is Status.FINAL else "schedule"
        self.games.append(game.model_copy(update={"basis": basis, **changes}))


@dataclass
class Run:
    looked: object
    error: FeedError | None = None
    assets: dict = field(default_factory=dict)
    observation: object = None
    units: dict = field(default_factory=dict)
    held: dict = field(default_factory=dict)
    built_at: datetime | None = None

    @property
    def results(self):
        return {game_id for game_id, unit in self.units.items() if unit.schedule.played}


async def run(source, season=2025):
    lane = GamesLane()
    listing = await source.list([lane.wanted(dataset, season) for dataset in lane.datasets])
    files = {file.dataset: found for file, found in (await source.certify(listing, lambda _step: None)).items()}
    if isinstance(files["schedule"], FeedError):
        return Run(None, files["schedule"])
    with TemporaryFile() as spool:
        assembly = Assembly(spool)
        lane.assemble(season, files, assembly)
        return Run(
            list(listing.values()),
            assets={dataset: file.asset for dataset, file in files.items()},
            observation=lane.observe(season, files["schedule"]),
            units={name: MlbUnit.model_validate_json(value) for name, _, value in assembly.units()},
            held={held.unit: held.reason for held in assembly.unreadable},
            built_at=assembly.stats_built_at,
        )


def asked(upstream, pattern=r"game/(\d+)/feed"):
    """Since the last call."""
    found = [match[1] for target, _ in upstream.requests if (match := re.search(pattern, target))]
    upstream.requests.clear()
    return found
