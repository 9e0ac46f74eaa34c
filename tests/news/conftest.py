import pytest

from gridwire_local.simulator import espn, nflverse
from tests.support.accounts import LOOPBACK
from tests.support.live import observe
from tests.support.receivers import mail_server, receiving


@pytest.fixture
def match(today):
    return today.week(1)[0]


@pytest.fixture
async def watched(running, today, match):
    """Today's games are scheduled, and the live lane has seen that one of them has yet to begin."""
    running.values |= {"seasons": str(today.season), "webhook_allowed_networks": LOOPBACK}
    await running.release(nflverse.tables(today, []))
    await observe(running, espn.summary(match))
    return running


@pytest.fixture
async def receiver():
    async with receiving() as made:
        yield made


@pytest.fixture
async def mailbox():
    async with mail_server() as made:
        yield made
