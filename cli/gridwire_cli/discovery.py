"""A command's settings: the environment's, or those of the local stack that is running."""

import os
from pathlib import Path
from typing import Any

from gridwire_core.errors import GridwireError
from gridwire_core.logs import configure_logs
from gridwire_core.settings import PREFIX, Settings, folder_setting, load_settings, seasons_setting
from gridwire_local.stack.places import running_stack


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def found_settings(**options: Any) -> Settings:
    """Any address in the environment turns discovery off, so one deployment's database never meets another's Kafka."""
    settings = load_settings(**given(options))
    addressed = any(name.endswith(("database_url", "bootstrap_servers")) for name in settings.model_fields_set)
    if not addressed and (file := running_stack(settings)):
        pairs = (line.split("=", 1) for line in file.read_text(encoding="utf-8").splitlines())
        local = {name.removeprefix(PREFIX).lower(): value for name, value in pairs if not os.environ.get(name)}
        settings = load_settings(**local | given(options))
    configure_logs(settings, "cli", "debug" if settings.log_level == "debug" else "critical")
    return settings


def league_settings(
    league: str | None, folder: Path | None = None, seasons: str | None = None, **options: Any
) -> Settings:
    """Those of one league, for which the folder and the seasons are meant."""
    settings = found_settings(**options)
    name = str(league or settings.league_names[0])
    if name not in settings.league_names:
        raise GridwireError(
            f"{name} is not switched on. Add it to {PREFIX}LEAGUES for every service, or to `up --leagues`."
        )
    own = given({folder_setting(name): folder, seasons_setting(name): seasons})
    return (found_settings(**options | own) if own else settings).of_league(name)
