"""Both clients against the real gateway. They run in a thread, since the gateway has the test's event loop."""

import asyncio
import re
import time
from datetime import timedelta
from itertools import islice
from pathlib import Path

import pytest

from gridwire_client import (
    BadRequest,
    CursorExpired,
    Gridwire,
    GridwireWarning,
    NotFound,
    Rows,
    async_client,
    client,
    paging,
)
from gridwire_client.gateway import DEFAULT_URL, Gateway
from gridwire_client.models import EVENTS
from gridwire_core.clock import utc_now
from gridwire_core.db.database import open_database
from gridwire_gateway.app import routed_app
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.team_tables import team_tables
from gridwire_publisher.retention import prune
from gridwire_schemas import topics
from gridwire_schemas.base import TABLE_LANES
from tests.client.blocking import Blocking
from tests.support.cuttable import CuttableRelay
from tests.support.live import observe
from tests.support.verdicts import judged

MANUAL = (Path(__file__).parents[2] / "docs/client.md").read_text(encoding="utf-8")
CLIENTS = (Gridwire, Blocking)
FOLLOWED = ["games", "live", "corrections", "injuries", "verdicts"]


def data_routes():
    """The NFL's. Each one's path, its method's name, and its parameters."""
    for path, operations in routed_app().openapi()["paths"].items():
        if "get" in operations and not path.startswith(("/v1/changes", "/v1/account", "/v1/nba", "/v1/mlb")):
            name = re.sub("^(get|list)_", "", operations["get"]["operationId"])
            yield path, name, {parameter["name"] for parameter in operations["get"].get("parameters", [])}


async def with_each_client(url, check):
    def run(kind):
        with kind(url) as nfl:
            check(nfl)

    for kind in CLIENTS:
        await asyncio.to_thread(run, kind)


async def load_everything(world, league):
    tables = nflverse.tables(league, league.week(1))
    await world.release(tables)
    await world.refresh("injuries")
    world.upstream.release(team_tables(league, league.week(1)))
    await asyncio.gather(*(world.refresh(lane) for lane in TABLE_LANES))
    tables.rows["schedule"][0]["spread_line"] += 1
    for kind in ("player_stats", "team_stats"):
        tables.rows[kind][0]["penalty_yards"] = 5 + (tables.rows[kind][0].get("penalty_yards") or 0)
    await world.release(tables)
    return {
        "game_id": tables.rows["player_stats"][0]["game_id"],
        "player_id": tables.rows["player_stats"][0]["player_id"],
    }


async def test_every_route_gives_what_the_gateway_sent_and_the_manuals_examples_run(running, league, capsys):
    ids = await load_everything(running, league)

    for path, name, parameters in data_routes():
        arguments = [value for key, value in ids.items() if f"{{{key}}}" in path]
        asked = {key: value for key, value in {"season": 2025, "week": 1, "history": True}.items() if key in parameters}
        sent = await running.get(path.format(**ids), **asked, **({"limit": 1000} if "limit" in parameters else {}))

        def check(nfl, name=name, arguments=arguments, asked=asked, sent=sent):
            found = getattr(nfl, name)(*arguments, **asked)
            if not isinstance(found, Rows):
                assert found.model_dump(mode="json") == sent, name
                return
            assert [row.model_dump(mode="json") for row in found] == sent["items"] != [], name
            assert not any(row.model_extra for row in found), name
            frame = found.to_polars()
            assert (frame.schema, frame.shape) == (found[:0].to_polars().schema, found.to_pandas().shape), name

        await with_each_client(running.url, check)

    examples, names = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.S)), {}
    await asyncio.to_thread(exec, examples.replace(DEFAULT_URL, running.url), names)
    with names["nfl"] as nfl:
        assert names["first"] + names["rest"] == await asyncio.to_thread(nfl.stats, season=2025)
    assert (len(names["first"]), names["injured"]["player_id"].null_count()) == (50, 0)
    assert names["box_score"]["passing_yards"].max() > 0
    assert "It is not a stat" in capsys.readouterr().out


async def test_pages_etags_warnings_and_errors(running, tables, monkeypatch):
    await running.release(tables)
    whole = (await running.get("/v1/fantasy", season=2025, week=1, scoring="ppr", limit=1000))["items"]
    monkeypatch.setattr(paging, "MOST_ITEMS", 40)
    statuses, answer = [], Gateway.answer

    def noting(gateway, call, response, kept):
        statuses.append(response.status_code)
        return answer(gateway, call, response, kept)

    monkeypatch.setattr(Gateway, "answer", noting)

    def check(nfl):
        statuses.clear()
        scored = nfl.score_fantasy({"preset": "ppr"}, season=2025, week=1)
        assert ([row.model_dump(mode="json") for row in scored], len(statuses) > 1) == (whole, True)

        statuses.clear()
        assert nfl.game(scored[0].game_id) == nfl.game(scored[0].game_id)
        assert nfl.stats(limit=45) == nfl.stats(limit=45)
        assert statuses == [200, 304, 200, 200, 304, 304]

        for _fetched_then_revalidated in range(2):
            with pytest.warns(GridwireWarning, match="no team 'XYZ'"):
                assert nfl.totals(team="XYZ").to_polars().is_empty()
        with pytest.raises(NotFound, match="no such game"):
            nfl.game("2025_09_XX_YY")
        with pytest.raises(BadRequest, match="The nearest is passing_tds") as caught:
            nfl.score_fantasy({"players": {"weights": {"pasing_tds": 6}}})
        assert (caught.value.status, list(caught.value.parameters)) == (422, ["players"])

    await with_each_client(running.url, check)


async def test_the_feed_resumes_through_a_cut_and_a_restart_until_its_cursor_expires(observing, league, monkeypatch):
    world, seen = observing, {kind: [] for kind in CLIENTS}
    monkeypatch.setattr(client, "sleep", lambda _seconds: time.sleep(0.05))
    monkeypatch.setattr(async_client, "sleep", lambda _seconds: asyncio.sleep(0.05))

    async def follow(feeds):
        """Each feed's one loop goes on, until it has had all that there is."""
        for topic in (topics.GAMES, topics.LIVE, topics.VERDICTS):
            await world.events(topic)
        sent = (await world.get("/v1/changes", topic=FOLLOWED, limit=1000))["items"]
        for kind, changes in feeds.items():
            assert len(seen[kind]) < len(sent)
            await asyncio.to_thread(seen[kind].extend, islice(changes, len(sent) - len(seen[kind])))
            assert [(one.id, one.data.model_dump(mode="json")) for one in seen[kind]] == [
                (one["id"], one["data"]) for one in sent
            ]

    async with CuttableRelay(world.values["gateway_port"]) as relay:
        clients = {kind: kind(f"http://127.0.0.1:{relay.port}") for kind in CLIENTS}
        feeds = {kind: iter(nfl.changes(topic=FOLLOWED)) for kind, nfl in clients.items()}
        try:
            await world.release(nflverse.tables(league, league.week(1)))
            await follow(feeds)
            relay.cut()
            await world.refresh("injuries")
            await observe(world, espn.summary(league.week(2)[0], 10))
            await follow(feeds)
            await world.stop("gateway")
            await world.release(nflverse.tables(league, league.week(1) + league.week(2)))
            await judged(world)
            await world.start("gateway")
            await follow(feeds)
        finally:
            for kind, nfl in clients.items():
                await asyncio.to_thread(feeds[kind].close)
                await asyncio.to_thread(nfl.__exit__)

    assert {one.topic for one in seen[Gridwire]} == set(FOLLOWED) - {"corrections"}
    assert all(isinstance(one.data, EVENTS[one.type]) for one in seen[Gridwire])
    async with open_database(world.settings(), world.values["publisher_database_url"]) as database:
        await prune(database, utc_now() + timedelta(days=15), 14)

    def check(nfl):
        for follows in (True, False):
            with pytest.raises(CursorExpired, match="expired"):
                next(iter(nfl.changes(seen[Gridwire][0].cursor, follow=follows)))
        assert list(nfl.changes(nfl.latest_cursor(), follow=False)) == []

    await with_each_client(world.url, check)
