"""A command's settings: the environment's, or those of the local stack that is running."""

import os
from typing import Any

from gridwire_core.logs import configure_logs
from gridwire_core.settings import PREFIX, Settings, load_settings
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
