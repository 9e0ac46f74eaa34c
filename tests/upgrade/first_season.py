"""A program for the released code: it fills a database and topics, and prints what its gateway then answered.

Every import here is the release's own, its test support too. It reads the deployment's settings as JSON.
"""

import asyncio
import json
import sys
from datetime import datetime, timedelta
from pathlib import Path

from gridwire_db.database import open_database
from gridwire_db.migrate import migrate
from gridwire_runtime.clock import utc_now
from gridwire_runtime.kafka.admin import create_topics
from gridwire_simulator import espn, nflverse
from gridwire_simulator.league import League
from gridwire_simulator.server import Upstream

from gridwire_publisher import operations, republishing
from gridwire_schemas import topics
from tests.support.live import FINAL, observe, with_home_score
from tests.support.runs import recorded_run
from tests.support.world import World


async def prepare(world):
    settings = world.settings()
    async with open_database(settings, settings.required("database_url")) as database:
        assert await migrate(database, settings) == ["0001_publishing", "0002_health", "0003_readers"]
    await create_topics(settings)
    await world.start("publisher", "gateway")
    await world.start("health", health_controller_write="disabled")


async def load_folder(world, folder, as_of):
    await world.refresh(nflverse_folder=folder, as_of=as_of and datetime.fromisoformat(as_of))
    await world.consumed("health", topics.OBSERVATIONS)


async def simulate(world):
    settings = world.settings()
    league = League(teams=4, weeks=3)
    (corrected, reviewed), (live, disputed) = league.week(1), league.week(2)
    tables = nflverse.tables(league, league.week(1))
    tables.of("team_stats", reviewed.game_id)[0]["carries"] += 1
    await observe(world, espn.summary(corrected, FINAL))
    await world.release(tables, utc_now() - timedelta(hours=2))
    runner = tables.correct_rushing(corrected.game_id, 2)
    tables.rows["schedule"][-1]["spread_line"] = 20.5
    await world.release(tables, utc_now() - timedelta(hours=1))
    await world.refresh("injuries")
    await observe(world, espn.summary(live, 40), with_home_score(espn.summary(disputed, FINAL), "99"))
    await review(world, reviewed)
    await world.consumed("health", topics.OBSERVATIONS)
    await world.stop("health", "publisher")

    # With no relay running, the verdicts and the games sent again stay in the outbox.
    await world.sweep(health_sweep_seconds=600)
    async with open_database(settings, settings.required("database_url")) as database:
        await republishing.games(database)
    tables.rows["schedule"][-1]["total_line"] = 60.5
    unconsumed = await recorded_run(tables, world.folder / "unconsumed", utc_now() - timedelta(minutes=30))
    await world.send(*unconsumed)

    paths = [f"/v1/games/{match.game_id}{part}" for match in league.matches for part in ("", "/corrections", "/lines")]
    paths += ["/v1/games", "/v1/injuries?history=true", "/v1/totals", "/v1/standings", "/v1/players", "/v1/teams"]
    answers = {path: (await world.http.get(path)).json() for path in paths}
    return {"answers": answers, "runner": runner}


async def review(world, match):
    async with open_database(world.settings(), world.values["database_url"]) as database:
        await operations.review(database, match.game_id, "operator", "checked", None, False, utc_now())


async def main():
    values = json.load(sys.stdin)
    with Upstream() as upstream:
        world = World(values["settings"], upstream, Path(values["folder"]))
        try:
            await prepare(world)
            return await (load_folder(world, **values["real"]) if values["real"] else simulate(world))
        finally:
            await world.close()


if __name__ == "__main__":
    print(json.dumps(asyncio.run(main())))
