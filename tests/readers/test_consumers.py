import asyncio
import json
import os
import runpy
import subprocess
import sys
from datetime import timedelta

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.engine import lines_of
from gridwire_local.simulator.team_tables import team_tables
from gridwire_local.stack.supervisor import as_environment
from gridwire_schemas import topics
from tests.support.conformance import assert_every_public_record_conforms
from tests.support.data import ROOT
from tests.support.live import FINAL, observe
from tests.support.poison import produce
from tests.support.programs import program
from tests.support.waiting import eventually


async def test_the_cloudevents_sdk_and_the_published_schemas_accept_every_public_record(running, league, tables):
    match = league.week(1)[0]
    await running.start("health", tables="rosters")
    await running.release(team_tables(league, []), lane="rosters")
    await observe(running, espn.summary(match, 40))
    await running.release(tables)
    await running.refresh("injuries")
    tables.correct_rushing(match.game_id, 2)
    await running.release(tables)

    await assert_every_public_record_conforms(running, "nfl")


async def test_a_client_that_is_not_ours_reads_the_games(running, tables):
    kcat, name = program("kcat"), topics.GAMES.full_name(running.values["topic_prefix"])
    await running.release(tables)
    ours = await running.events(topics.GAMES)

    command = [kcat, "-C", "-b", running.values["kafka_bootstrap_servers"], "-t", name, "-e", "-q", "-J"]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, check=True)

    theirs = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["key"], json.loads(r["payload"])) for r in theirs] == [
        (g.game_id, g.model_dump(mode="json")) for g in ours
    ]
    assert len(theirs) == 6


async def test_the_example_keeps_a_fantasy_score_through_live_play_the_swap_and_a_correction(running, league, tables):
    match = league.week(1)[0]
    runner = max(tables.of("player_stats", match.game_id), key=lambda row: row["rushing_yards"])
    final = runner["fantasy_points_ppr"]
    halfway = next(line for who, line in lines_of(match.snaps[:70]).items() if who.player_id == runner["player_id"])
    so_far = (halfway["rushing_yards"] + halfway["receiving_yards"]) / 10 + halfway["receptions"]
    so_far += 6 * (halfway["rushing_tds"] + halfway["receiving_tds"])
    await running.start("health")
    await running.release(nflverse.tables(league, []), match.kickoff - timedelta(days=1))
    example = await asyncio.create_subprocess_exec(
        *(sys.executable, ROOT / "examples/fantasy_score.py", "2025", "1", runner["player_id"]),
        env=os.environ | as_environment(running.values),
        stdout=subprocess.PIPE,
    )

    async def says(expected):
        said = []
        async with asyncio.timeout(60):
            while expected not in said:
                said.append((await example.stdout.readline()).decode().strip())
                assert said[-1], said
        return said

    try:
        await says("0.00 not started")
        await produce(running, topics.LIVE, (b"{}", [("ce_type", b"gridwire.live.from_a_later_release")]))
        await observe(running, espn.summary(match, 70))
        await says(f"{so_far:.2f} live")
        await observe(running, espn.summary(match, FINAL))
        await says(f"{final:.2f} live")
        await running.release(tables, match.kickoff + timedelta(days=1))
        assert await says(f"{final:.2f} official") == [f"{final:.2f} official"]
        tables.correct_rushing(match.game_id, -10)
        await running.release(tables, utc_now())
        assert f"{final:.2f} settled: pay out" not in await says(f"{final - 1:.2f} settled: pay out")
    finally:
        example.kill()
        await example.wait()


async def test_the_example_pays_nothing_out_on_points_that_are_null(running, tables):
    known, blank = sorted(tables.rows["player_stats"], key=lambda row: -row["rushing_yards"])[:2]
    blank["fantasy_points_ppr"] = None
    await running.start("health")
    await running.release(tables)
    lineup_of = runpy.run_path(ROOT / "examples/fantasy_score.py")["Lineup"]

    async def standing(line):
        lineup = lineup_of(2025, 1, [line["player_id"]])
        for topic in (topics.GAMES, topics.VERDICTS, topics.HEALTH):
            for record in await running.records(topic):
                lineup.take(record.event())
        return lineup.standing(utc_now())

    async def pays_for_the_known_line():
        return (await standing(known)).endswith("pay out")

    await eventually(pays_for_the_known_line)
    assert await standing(blank) == "0.00 official"
