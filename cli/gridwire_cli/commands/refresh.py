"""`gridwire refresh`."""

from datetime import datetime
from typing import Annotated

import typer
import uvloop
from typer import Argument, Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import league_settings
from gridwire_cli.lanes import official_lanes
from gridwire_cli.options import AsJson, Folder, LaneName, League, NoPlays, Seasons, instant
from gridwire_cli.progress import ProgressBar
from gridwire_cli.receipts import in_full
from gridwire_cli.terminal import say, warn
from gridwire_cli.terms import say_terms
from gridwire_core.clock import utc_now
from gridwire_core.errors import GridwireError
from gridwire_core.releases.feeds import Upstream
from gridwire_core.releases.refresh import refresh_seasons
from gridwire_core.settings import Settings

PANEL = Panel.RUN


def command(
    name: Annotated[LaneName, Argument(metavar="LANE")],
    seasons: Seasons = None,
    folder: Folder = None,
    as_of: Annotated[
        str | None, Option(metavar="TIME", help="When upstream published the folder. Undated, it only adds.")
    ] = None,
    no_plays: NoPlays = False,
    league: League = None,
    as_json: AsJson = False,
) -> None:
    """Run a lane once for each season, and wait for the receipts."""
    settings = league_settings(league, folder, seasons, plays="disabled" if no_plays else None)
    if as_of and not settings.folder:
        raise GridwireError("--as-of dates a folder, so it needs --from.")
    if (upstream := official_lanes(settings).get(name)) is None:
        raise GridwireError(f"{settings.league} has no {name} lane.")
    lane = upstream.lane
    say_terms([settings.league])
    asked = settings.seasons_or(lane.league.season_at(utc_now()))
    if not (covered := [season for season in asked if season >= lane.first_season]):
        raise GridwireError(f"{lane.league.provider}'s {name} begin with the {lane.first_season} season.")
    if covered != asked:
        warn(f"{lane.league.provider}'s {name} begin with the {lane.first_season} season, so earlier ones are skipped.")
    succeeded = uvloop.run(_refresh(settings, upstream, covered, instant("--as-of", as_of or None), as_json))
    raise typer.Exit(0 if succeeded else 1)


async def _refresh(
    settings: Settings, upstream: Upstream, seasons: list[int], as_of: datetime | None, as_json: bool
) -> bool:
    outcomes = []
    with ProgressBar(len(seasons)) as bar:
        async for receipt in refresh_seasons(settings, upstream, seasons, as_of, bar.show):
            with bar.hidden():
                say(receipt.model_dump_json() if as_json else in_full(receipt))
            outcomes.append(receipt.succeeded)
            bar.show(done=len(outcomes))
    return all(outcomes)
