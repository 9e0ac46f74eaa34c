"""Writing to a terminal. Text from upstream is never read as markup or as control codes."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from gridwire_core.errors import GridwireError

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("?", text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def moment(when: datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M:%S} UTC"


def some_of(names: list[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except GridwireError as error:
        warn(f"gridwire: {error}")
        sys.exit(1)
