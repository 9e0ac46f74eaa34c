"""The local stack that `up`, the demo and replays run on."""

import asyncio
import hmac
import shlex
import signal
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from gridwire_cli.options import Service
from gridwire_cli.preparation import prepare
from gridwire_cli.terminal import warn
from gridwire_core.logs import configure_logs
from gridwire_core.settings import CONTROLLER_IDENTITY, Settings
from gridwire_local.stack import places
from gridwire_local.stack.ops import ops_served
from gridwire_local.stack.processes import HOST, Child, free_port, port_is_free
from gridwire_local.stack.servers import DATABASE, OWNER, Servers, local_servers
from gridwire_local.stack.supervisor import Supervisor, Watched, as_environment, service_process
from gridwire_schemas.base import Lane

# No command needs these, and an environment that is copied from `stack.env` must not make a second controller.
_FOR_SERVICES_ALONE = (
    *("publisher_database_url", "health_database_url", "accounts_database_url"),
    *("alarm_webhook_url", "heartbeat_url", "smtp_url"),
    *("service_identity", "health_controller_write", "health_repairs", "data_dir", "cache_dir"),
)
_SQL_READER = "sql_reader"
_LOGINS = {
    Service.gateway: ("reader_database_url", "accounts_database_url"),
    Service.notifier: ("accounts_database_url",),
}


@dataclass(frozen=True)
class Stack:
    settings: Settings
    state: Path
    supervisor: Supervisor
    ops_url: str

    def wait(self, seconds: float = 0.25) -> None:
        self.supervisor.tend()
        time.sleep(seconds)


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C, SIGTERM and a closed terminal all unwind the stack in order. A second one cannot cut that short."""
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def stop(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        with suppress(OSError):
            warn("Stopping")
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def local_stack(base: Settings, state: Path, chosen: Mapping[str, Any], *, findable: bool) -> Iterator[Stack]:
    """`chosen` is all that the services are told, besides where the servers are."""
    port = chosen.get("gateway_port", base.gateway_port)
    configure_logs(base, "cli", "critical")
    with places.claimed(state):
        if not port_is_free(port):
            raise places.StackError(f"Port {port} is in use. Stop what is using it, or pass another --port.")
        if base.ops_port and not port_is_free(base.ops_port):
            raise places.StackError(f"Port {base.ops_port} is in use. Stop what is using it, or set GRIDWIRE_OPS_PORT.")
        with local_servers(base, state, warn) as servers:
            values = {
                **{f"{lane}_lane": "enabled" for lane in get_args(Lane)},
                "tables": "all",
                **dict.fromkeys(("health_controller_write", "health_repairs"), "enabled"),
                **chosen,
                **servers.addresses(),
                "sql_reader_database_url": _sql_reader_url(servers),
                "gateway_url": f"http://{HOST}:{port}",
            }
            settings = Settings.of(values)
            asyncio.run(prepare(settings))
            ops_port = base.ops_port or free_port()
            with (
                _services(state, values) as services,
                ops_served(services, base.ops_host, ops_port),
                places.advertised(base, state, _for_commands(values), findable=findable),
            ):
                # Kafka's storage is made again if it is lost, since the database can refill it. Nothing refills that.
                kafka = Watched(servers.kafka.child, restart=servers.kafka.start)
                watched = [Watched(servers.postgres.child), kafka, *services]
                yield Stack(settings, state, Supervisor(watched, warn), f"http://{base.ops_host}:{ops_port}")


def _sql_reader_url(servers: Servers) -> str:
    """Its password is derived from the owner's, so it is the same at every start and gives nothing away."""
    password = hmac.new(servers.passwords[OWNER].encode(), _SQL_READER.encode(), "sha256").hexdigest()[:32]
    return servers.postgres.url(DATABASE, _SQL_READER, password)


def _for_commands(values: Mapping[str, Any]) -> dict[str, str]:
    """The stack's addresses and choices, which other commands follow unless told otherwise.

    Shells read `stack.env` too, so what would need quoting is left out, such as a schedule.
    """
    shared = {name: value for name, value in values.items() if name not in _FOR_SERVICES_ALONE}
    variables = as_environment(
        {name: v.absolute().as_uri() if isinstance(v, Path) else v for name, v in shared.items()}
    )
    return {name: text for name, text in variables.items() if shlex.quote(text) == text or name.endswith("_URL")}


@contextmanager
def _services(state: Path, values: Mapping[str, Any]) -> Iterator[list[Watched]]:
    warn("Starting the services")
    services = [service_process(service.value, state, _told_to(service, values)) for service in Service]
    children: list[Child] = [service.child for service in services]
    try:
        for child in children:
            child.start()
        for service in services:
            service.wait_until_ready()
        yield services
    finally:
        for child in children:
            child.ask_to_stop()
        for child in children:
            child.stop()


def _told_to(service: Service, values: Mapping[str, Any]) -> dict[str, Any]:
    """Each service gets its own database logins and no other."""
    own = _LOGINS.get(service, (f"{service}_database_url",))
    told = {name: value for name, value in values.items() if name in own or not name.endswith("database_url")}
    return {"service_identity": CONTROLLER_IDENTITY, **told} if service is Service.health else told
