"""A module for each command, named for it.

Each has a function `command` or a `group` of them, and the `PANEL` of the help that lists it.
"""

from enum import StrEnum


class Panel(StrEnum):
    TRY = "Try it"
    RUN = "Run it"
    LOOK = "Look at it"
    SHARE = "Share it"
    MEND = "Mend it"
