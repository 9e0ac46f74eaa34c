"""The page of settings, from the class that reads them."""

from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from gridwire_core.settings import Settings

_OPENING = """\
# Settings

Every setting is an environment variable with the prefix `GRIDWIRE_`. An empty one counts as unset. A bad one stops the
process at its start, with a message that names it. `python -m tools` generates this page from the code.
"""
# Each section begins at this setting.
_SECTIONS = {
    "database_url": "PostgreSQL",
    "kafka_bootstrap_servers": "Kafka",
    "games_lane": "Lanes",
    "service_identity": "Health",
    "gateway_host": "Gateway",
    "ops_host": "Processes",
}


def settings_reference() -> str:
    page = _OPENING
    for name, field in Settings.model_fields.items():
        if name in _SECTIONS:
            page += f"\n## {_SECTIONS[name]}\n\n| setting | default | meaning |\n|---|---|---|\n"
        default = "" if field.default in (None, "") else f"`{field.default}`"
        page += f"| `{name.upper()}` | {default} | {field.description}{_choices(field)} |\n"
    return page


def _choices(field: FieldInfo) -> str:
    literal = next((k for k in (field.annotation, *get_args(field.annotation)) if get_origin(k) is Literal), None)
    return f" One of {', '.join(f'`{choice}`' for choice in get_args(literal))}." if literal else ""
