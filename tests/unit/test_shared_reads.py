import asyncio

import pytest

from gridwire_core.errors import Outage
from gridwire_gateway.shared_reads import Coalesced


async def test_callers_share_a_read_but_never_one_that_began_before_they_asked():
    reads, begun, may_end = [], asyncio.Event(), asyncio.Event()

    async def read(key):
        reads.append(key)
        number = len(reads)
        begun.set()
        await may_end.wait()
        return number

    shared = Coalesced(read)
    early = asyncio.gather(shared("a"), shared("a"))
    await begun.wait()
    late = asyncio.gather(shared("a"), shared("a"), shared("a"))
    await asyncio.sleep(0)
    may_end.set()

    assert (await early, await late) == ([1, 1], [2, 2, 2])


async def test_a_failed_read_is_not_kept():
    answers = [0, 4]

    async def read(key):
        return 8 / answers.pop(0)

    shared = Coalesced(read)

    with pytest.raises(ZeroDivisionError):
        await shared("a")
    assert await shared("a") == 2


async def test_an_outage_is_waited_out_once_for_everyone():
    late = []

    async def read(key):
        late.append(asyncio.create_task(shared(key)))
        await asyncio.sleep(0)
        raise Outage("the database is away")

    shared = Coalesced(read)

    with pytest.raises(Outage):
        await shared("a")
    with pytest.raises(Outage):
        await late[0]
    assert len(late) == 1


@pytest.mark.parametrize("outcome", ["an answer", Outage("the database is away")])
async def test_a_caller_that_leaves_takes_nothing_from_the_others(outcome):
    async def read(key):
        leaving.cancel()
        if isinstance(outcome, Outage):
            raise outcome
        return outcome

    shared = Coalesced(read)
    leaving, staying = asyncio.create_task(shared("a")), asyncio.create_task(shared("a"))

    async with asyncio.timeout(5):
        assert await asyncio.gather(staying, return_exceptions=True) == [outcome]
    assert leaving.cancelled()
