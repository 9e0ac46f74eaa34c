"""`gridwire`, with one guard taken out: sabotage.py lock|gate ARGUMENT..."""

import sys

from gridwire_cli.main import main
from gridwire_core.releases import gate
from gridwire_publisher import loader


async def no_lock(connection, *games):
    pass


if __name__ == "__main__":
    if sys.argv.pop(1) == "lock":
        loader.lock_teams = no_lock
    else:
        gate.refusal = lambda *_: None
    main()
