"""`gridwire doctor`."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from pydantic_core import to_json
from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.diagnosis.broker import check_broker
from gridwire_cli.diagnosis.checks import Check, State
from gridwire_cli.diagnosis.database import check_database, check_login
from gridwire_cli.diagnosis.leagues import check_league
from gridwire_cli.diagnosis.upstreams import Upstreams
from gridwire_cli.discovery import found_settings
from gridwire_cli.lanes import official_lanes
from gridwire_cli.options import AsJson
from gridwire_cli.terminal import say
from gridwire_core.db.logins import ROLES
from gridwire_core.errors import GridwireError
from gridwire_core.logs import redact
from gridwire_core.settings import Settings
from gridwire_schemas.base import NFL

PANEL = Panel.LOOK


def command(
    save: Annotated[
        Path | None, Option(metavar="DIR", file_okay=False, help="Keep here any answer that cannot be read.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Try each enabled upstream, the broker, the database and the clock. Exits 1 on a fault."""
    settings = found_settings()
    if save:
        try:
            save.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GridwireError(f"Cannot save into {save}: {error.strerror}.") from error
    checks = asyncio.run(_examine(settings, save))
    counts = Counter(check.state for check in checks)
    if as_json:
        say(to_json({"ok": not counts[State.FAULT], "checks": checks}).decode())
    else:
        _show(checks)
        say(f"\n{counts[State.FAULT]} fault(s), {counts[State.WARNING]} warning(s).")
    raise typer.Exit(1 if counts[State.FAULT] else 0)


async def _examine(settings: Settings, save: Path | None) -> list[Check]:
    upstreams = Upstreams(settings, save)
    logins = {f"login.{setting.removesuffix('_database_url')}": setting for setting in ROLES}
    subjects = {
        **{name: upstreams.official(one.lane) for name, one in official_lanes(settings).items()},
        "live": upstreams.live(),
        **{name: check_league(settings.of_league(name)) for name in settings.league_names if name != NFL},
        "kafka": check_broker(settings),
        "database": check_database(settings),
        **{name: check_login(settings, setting, name) for name, setting in logins.items()},
    }
    found = await asyncio.gather(*(_to_the_end(name, checks) for name, checks in subjects.items()))
    return [replace(check, detail=redact(check.detail, settings.secrets())) for checks in found for check in checks]


async def _to_the_end(name: str, checks: AsyncIterator[Check]) -> list[Check]:
    """A subject's checks, and then whatever stopped them."""
    done = []
    try:
        async for check in checks:
            done.append(check)
    except GridwireError as error:
        done.append(Check(name, State.FAULT, str(error), "Check that the server is up, and its settings here."))
    except Exception as error:
        done.append(Check(name, State.FAULT, repr(error), "This was not expected. Please report it as a bug."))
    return done


def _show(checks: list[Check]) -> None:
    width = max(len(check.name) for check in checks)
    for check in checks:
        say(f"{check.state.upper() if check.advice else check.state:<8} {check.name:<{width}}  {check.detail}")
        if check.advice:
            say(f"{'':<8} {'':<{width}}  {check.advice}")
