"""The commands, where several leagues are on."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


async def test_tail_takes_a_league(three):
    await three.world.refresh(league="nba")

    done = await three.world.command("tail", "games", "--league", "nba", "--no-follow")
    absent = await three.world.command("tail", "injuries", "--league", "mlb", "--no-follow")

    assert three.match.game_id in done.stdout, done.stderr
    assert "There is no topic" in absent.stderr


async def test_a_game_is_not_called_off_in_a_league_that_never_had_it(three):
    await three.world.refresh(league="mlb")

    done = await three.world.command("attest", three.ballgame.game_id, "--not-played", "--reason", "rain")

    assert (done.returncode, "--league" in done.stderr) == (1, True)
    assert await three.world.sql("select * from ledger.attestations") == []


async def test_the_manuals_queries_run_as_the_reader(three):
    pages = "".join((DOCS / f"{name}.md").read_text() for name in ("leagues", "nba", "mlb"))
    queries = re.findall(r"```sql\n(.*?)```", pages, re.DOTALL)

    assert queries
    for query in queries:
        await three.world.sql(query, login="reader")
