"""`gridwire`, with one guard taken out: sabotage.py lock|gate ARGUMENT..."""

import sys

from gridwire_cli.main import main
from gridwire_publisher import store
from gridwire_publisher.rules import gate


async def no_lock(connection, name):
    pass


if __name__ == "__main__":
    if sys.argv.pop(1) == "lock":
        store.lock = no_lock
    else:
        gate.refusal = lambda *_: None
    main()
