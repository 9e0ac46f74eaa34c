"""Keep a lineup's PPR score for one week, through live play, the swap to official and corrections.

    python examples/fantasy_score.py SEASON WEEK PLAYER_ID...

The brokers come from GRIDWIRE_KAFKA_BOOTSTRAP_SERVERS.
"""

import argparse
import asyncio
import os
from contextlib import suppress
from datetime import UTC, datetime

from aiokafka import AIOKafkaConsumer

from gridwire_schemas import topics
from gridwire_schemas.base import Event
from gridwire_schemas.envelope import unwrap
from gridwire_schemas.games import Game
from gridwire_schemas.health import Heartbeat, Verdict


class Lineup:
    def __init__(self, season: int, week: int, player_ids: list[str]) -> None:
        self._week = (season, week)
        self._player_ids = set(player_ids)
        self._games: dict[str, Game] = {}
        self._verdicts: dict[str, Verdict] = {}
        self._verdicts_valid_until = datetime.min.replace(tzinfo=UTC)

    def take(self, event: Event) -> None:
        match event:
            case Game() if (event.season, event.week) == self._week:
                # Every event is the whole game, so this one rule absorbs duplicates and any order between topics.
                if event.version > self._games.setdefault(event.game_id, event).version:
                    self._games[event.game_id] = event
            case Verdict():
                self._verdicts[event.game_id] = event
            case Heartbeat():
                self._verdicts_valid_until = event.valid_until

    def standing(self, now: datetime) -> str:
        lines = [(g, line) for g in self._games.values() for line in g.players if line.player_id in self._player_ids]
        points = sum(line.fantasy_points_ppr or 0 for _, line in lines)
        if not lines or any(game.basis == "live" for game, _ in lines):
            return f"{points:.2f} {'live' if lines else 'not started'}"
        # A player with no line yet may be in any of the week's games.
        games = [game for game in self._games.values() if game.status not in ("postponed", "canceled")]
        are_known = all(line.fantasy_points_ppr is not None for _, line in lines)
        payable = are_known and now < self._verdicts_valid_until and all(map(self._is_beyond_doubt, games))
        return f"{points:.2f} {'settled: pay out' if payable else 'official'}"

    def _is_beyond_doubt(self, game: Game) -> bool:
        verdict = self._verdicts.get(game.game_id)
        return (
            game.settled and verdict is not None and (verdict.state, verdict.revision) == ("available", game.revision)
        )


async def follow(lineup: Lineup, servers: str, prefix: str) -> None:
    wanted = {topic.full_name(prefix): topic for topic in (topics.GAMES, topics.LIVE, topics.VERDICTS, topics.HEALTH)}
    shown = None
    async with AIOKafkaConsumer(*wanted, bootstrap_servers=servers, auto_offset_reset="earliest") as consumer:
        while True:
            for records in (await consumer.getmany(timeout_ms=1000)).values():
                for record in records:
                    headers = {name: value.decode() for name, value in record.headers}
                    # A later Gridwire may add kinds of event.
                    if any(headers.get("ce_type") == kind.TYPE for kind in wanted[record.topic].events):
                        lineup.take(unwrap(wanted[record.topic], headers, record.value))
            # Part of the way through a topic, what has been read may be long out of date.
            ends = {partition: consumer.highwater(partition) for partition in consumer.assignment()}
            caught_up = all([end is not None and await consumer.position(at) >= end for at, end in ends.items()])
            if caught_up and (standing := lineup.standing(datetime.now(UTC))) != shown:
                print(shown := standing, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("season", type=int)
    parser.add_argument("week", type=int)
    parser.add_argument("player_ids", nargs="+")
    chosen = Lineup(**vars(parser.parse_args()))
    if not (brokers := os.environ.get("GRIDWIRE_KAFKA_BOOTSTRAP_SERVERS")):
        parser.error("GRIDWIRE_KAFKA_BOOTSTRAP_SERVERS is not set")
    with suppress(KeyboardInterrupt):
        asyncio.run(follow(chosen, brokers, os.environ.get("GRIDWIRE_TOPIC_PREFIX", topics.DEFAULT_PREFIX)))
