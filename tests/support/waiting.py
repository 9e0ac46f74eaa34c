import asyncio
import inspect
import time


async def eventually(look, seconds=60):
    """The first true result. The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while True:
        result = look()
        if inspect.isawaitable(result):
            result = await result
        if result:
            return result
        assert time.monotonic() < deadline, f"it never happened: {inspect.getsource(look).strip()}"
        await asyncio.sleep(0.03)
