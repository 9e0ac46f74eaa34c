"""Where the NBA's data comes from."""

from gridwire_core.releases.feeds import Feeds, Upstream
from gridwire_core.releases.sources import open_source
from gridwire_nba.espn.client import Espn
from gridwire_nba.injuries import InjuriesLane, open_injuries
from gridwire_nba.sportsdataverse.lane import GamesLane

FEEDS = Feeds(
    official={
        "games": Upstream(GamesLane(), lambda runtime, as_of: open_source(runtime.settings, as_of)),
        "injuries": Upstream(InjuriesLane(), open_injuries),
    },
    live=Espn,
)
