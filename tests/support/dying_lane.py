"""`gridwire`, killed as soon as Kafka has the first of a run's units. From outside, no kill could be timed so."""

import os
import signal

from gridwire_cli.main import main
from gridwire_core.kafka.bus import Bus
from gridwire_schemas.units import GameUnit

send = Bus.send


async def send_and_die(bus, messages):
    await send(bus, messages)
    if any(message.headers["ce_type"] == GameUnit.TYPE for message in messages):
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    Bus.send = send_and_die
    main()
