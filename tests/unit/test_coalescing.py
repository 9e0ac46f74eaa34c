import asyncio

import pytest

from gridwire_gateway.coalescing import Coalesced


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
