"""The clock and the place on the field, as ESPN gives them."""

import re
from typing import Any

from gridwire_core.feeds.values import within


def game_clock(value: Any) -> str | None:
    return value.zfill(5) if isinstance(value, str) and re.fullmatch(r"[0-9]{1,2}:[0-5][0-9]", value) else None


def yards_to_go(yard_line: Any, home_has_ball: bool) -> int | None:
    """`yardLine` counts from the home team's goal line. `yardsToEndzone` is wrong on most home punts."""
    line = within(yard_line, 0, 100)
    return None if line is None else 100 - line if home_has_ball else line
