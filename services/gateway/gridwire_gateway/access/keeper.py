"""What one gateway knows of its callers. Nothing about a key is cached, so a revocation holds from the next request."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from uuid import UUID

from gridwire_accounts.accounts import add_usage
from gridwire_accounts.keys import Caller, callers
from gridwire_core.db.database import Database
from gridwire_core.errors import Outage
from gridwire_core.service import Runtime
from gridwire_gateway.access.allowance import Allowance
from gridwire_gateway.shared_reads import Coalesced

_SAVE_SECONDS = 5


class Keeper:
    def __init__(self, runtime: Runtime, database: Database, reserved: Database) -> None:
        """`reserved` is for looking keys up, which every request waits for."""
        self.database = database
        self.streams: Counter[UUID] = Counter()
        self._runtime = runtime
        self._reserved = reserved
        self._asked: set[bytes] = set()
        self._look_up = Coalesced(self._read_asked)
        self._allowances: dict[UUID, Allowance] = defaultdict(Allowance)
        self._unsaved: dict[UUID, list[int]] = {}
        self._saving = asyncio.Lock()

    async def caller(self, secret_hash: bytes) -> Caller | None:
        """All who ask while one read is under way share the next."""
        self._asked.add(secret_hash)
        return (await self._look_up(None)).get(secret_hash)

    async def _read_asked(self, _key: None) -> dict[bytes, Caller]:
        asked, self._asked = self._asked, set()
        return await callers(self._reserved, self._runtime.settings, asked)

    def spend(self, caller: Caller) -> float:
        """Count a request. Returns 0, or the seconds that it came too soon."""
        allowance = self._allowances[caller.account_id]
        wait = allowance.take(caller.limits.requests_per_minute, self._runtime.monotonic())
        counts = self._unsaved.setdefault(caller.account_id, [0, 0])
        counts[0] += 1
        counts[1] += wait > 0
        return wait

    async def save_usage(self) -> None:
        async with self._saving:
            if not (counts := {account_id: [*pair] for account_id, pair in self._unsaved.items()}):
                return
            await add_usage(self.database, counts)
            for account_id, saved in counts.items():
                left = [now - then for now, then in zip(self._unsaved.pop(account_id), saved, strict=True)]
                if any(left):
                    self._unsaved[account_id] = left

    async def run(self) -> None:
        await self._runtime.repeat("usage", self.save_usage, _SAVE_SECONDS)
        with suppress(Outage):
            await self.save_usage()
