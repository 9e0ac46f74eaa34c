"""Install from conda-forge: python -m gridwire_local.stack.conda PREFIX SPEC...

It is a process of its own, since rattler's threads cannot be stopped, and can abort an interpreter that is exiting.
"""

import asyncio
import os
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import rattler

from gridwire_local.stack.proxies import proxy_for_https
from gridwire_local.stack.socks import http_proxy_through


async def _install(prefix: Path, specs: list[str]) -> None:
    async with AsyncExitStack() as bridge:
        if (proxy := proxy_for_https()) and proxy.startswith("socks"):
            os.environ["HTTPS_PROXY"] = await bridge.enter_async_context(http_proxy_through(proxy))
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, prefix, cache_dir=prefix.parent / "packages", show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    try:
        asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
    # rattler's errors share no base class.
    except Exception as error:
        print(error, flush=True)
        os._exit(1)
    os._exit(0)
