"""Real processes on servers of their own, so that any of them can be stopped."""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from gridwire_cli.options import Service
from gridwire_cli.preparation import prepare
from gridwire_core.settings import load_settings
from gridwire_local.stack import downloads, places
from gridwire_local.stack.kafka import Kafka
from gridwire_local.stack.postgres import Postgres
from gridwire_local.stack.processes import HOST, free_port
from gridwire_local.stack.servers import DATABASE, OWNER, create_database
from gridwire_local.stack.supervisor import service_process
from tests.support.cuttable import CuttableRelay
from tests.support.data import ROOT
from tests.support.servers import LOGINS, Servers
from tests.support.world import World

SETTINGS = {
    **dict.fromkeys(("games_lane", "injuries_lane", "live_lane", "health_repairs"), "enabled"),
    # A run that a fault made fail is made good by the next full one.
    **dict.fromkeys(("games_schedule", "injuries_schedule"), "* * * * *"),
    "topic_partitions": 4,
    "dead_letter_limit": 10_000,
    "run_timeout_seconds": 16,
    "release_check_seconds": 0.7,
    "live_poll_seconds": 0.5,
    "live_idle_seconds": 1,
    "health_sweep_seconds": 2,
}


@dataclass
class Deployment:
    world: World
    services: dict
    servers: dict
    relays: dict


@asynccontextmanager
async def deployment(story, folder, sabotage):
    cache, kafka_port = places.cache_dir(load_settings()), free_port()
    postgres = Postgres(downloads.postgres_binaries(cache, print), folder, free_port(), "a-password")
    relays = {"kafka": CuttableRelay(kafka_port), "postgres": CuttableRelay(postgres.port)}
    address = f"{HOST}:{relays['kafka'].port}"
    java, jars = downloads.java_binary(cache, print), downloads.kafka_jars(cache, print)
    kafka = Kafka(java, jars, folder, kafka_port, free_port(), {"advertised.listeners": f"PLAINTEXT://{address}"})
    servers = {"kafka": kafka, "postgres": postgres}

    async with AsyncExitStack() as running:
        for name, server in servers.items():
            running.callback(server.child.kill if server is kafka else server.child.stop)
            server.start()
            await running.enter_async_context(relays[name])
        for server in servers.values():
            await asyncio.to_thread(server.wait)
        await create_database(postgres.url(), DATABASE, OWNER, "a-password")
        relayed = postgres.url().replace(str(postgres.port), str(relays["postgres"].port))
        addresses = Servers(relayed, address, dict.fromkeys(LOGINS.values(), "a-password")).addresses(DATABASE)
        world = World(addresses | SETTINGS | {"seasons": story.seasons, "topic_prefix": "faults"}, story, folder)
        running.push_async_callback(world.close)
        await prepare(world.settings())
        if sabotage == "fence":
            await world.sql("alter policy fence on nfl.player_game_stats using (true)")

        services = {name: service_process(name, folder, world.values) for name in Service}
        services["publisher2"] = service_process("publisher", folder, world.values, "publisher2")
        for service in services.values():
            if sabotage in ("lock", "gate"):
                service.child.command = [
                    sys.executable,
                    ROOT / "tests/faults/sabotage.py",
                    sabotage,
                    *service.child.command[-2:],
                ]
            running.callback(service.child.kill)
            service.child.start()
        for service in services.values():
            await asyncio.to_thread(service.wait_until_ready)
        yield Deployment(world, services, servers, relays)
