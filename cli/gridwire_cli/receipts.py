"""Receipts, for people."""

import asyncio
import threading
from contextlib import suppress
from datetime import datetime
from itertools import chain

from gridwire_cli.terminal import say, some_of
from gridwire_core.clock import utc_now
from gridwire_core.errors import Outage
from gridwire_core.kafka.reader import read_topic
from gridwire_core.settings import Settings
from gridwire_schemas import topics
from gridwire_schemas.base import NFL, TABLE_LANES, lane_label
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.releases import AnyReceipt, Reason

_MOST_SHOWN = 5


def headline(receipt: AnyReceipt, league: str = NFL) -> str:
    counts = ", ".join(f"{count} {name}" for name, count in receipt.counts if count)
    counts += f"; {len(receipt.incomplete)} published as incomplete" if receipt.incomplete else ""
    outcome = "unchanged, nothing written" if receipt.outcome == "unchanged" else receipt.outcome
    why = f" {receipt.reason}: {receipt.detail}" if receipt.reason else ""
    return (
        f"{lane_label(league, receipt.lane)} {receipt.season}: {outcome}"
        + (f" ({counts})" if counts else "")
        + f".{why}"
    )


def in_full(receipt: AnyReceipt) -> str:
    lines = [headline(receipt)]
    for name, units in (("held", receipt.held), ("refused", receipt.refused), ("incomplete", receipt.incomplete)):
        lines += [f"  {name} {unit.unit}: {unit.reason}" for unit in units[:_MOST_SHOWN]]
        if len(units) > _MOST_SHOWN:
            lines.append(f"  and {len(units) - _MOST_SHOWN} more {name}. --json lists them.")
    if receipt.unknown_columns:
        lines.append(f"  upstream's new columns, which are not kept: {some_of(receipt.unknown_columns)}")
    if receipt.release_id:
        lines.append(f"  release {receipt.release_id}: {', '.join(asset.name for asset in receipt.assets)}")
    return "\n".join(lines)


class ReceiptWatch:
    """Prints each official run's receipt, and the live lane's when it fails or recovers."""

    def __init__(self, settings: Settings, since: datetime) -> None:
        self._since = since
        self._settings = settings
        self._said: dict[tuple[str, int], Reason | None] = {}
        self._stopping = threading.Event()

    def __enter__(self) -> None:
        threading.Thread(target=lambda: asyncio.run(self._watch()), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()

    async def _watch(self) -> None:
        followed = [topics.in_league(name, topics.RECEIPTS, topics.TABLES) for name in self._settings.league_names]
        await asyncio.gather(*map(self._follow, chain(*followed)))

    async def _follow(self, topic: topics.Topic) -> None:
        since = self._since
        while not self._stopping.is_set():
            with suppress(Outage, InvalidEvent):
                async with read_topic(self._settings, topic) as reader:
                    await reader.rewind(last=100)
                    while True:
                        receipt = (await reader.next()).event()
                        if isinstance(receipt, AnyReceipt) and receipt.issued_at > since:
                            self._report(receipt, topic.league)
            since = utc_now()
            await asyncio.sleep(2)

    def _report(self, receipt: AnyReceipt, league: str) -> None:
        # A folder holds whichever tables its owner wants, and `status` says which it lacks.
        if receipt.lane in TABLE_LANES and receipt.reason is Reason.NOT_FOUND and self._settings.nflverse_folder:
            return
        key = (lane_label(league, receipt.lane), receipt.season)
        is_news = self._said.get(key) != receipt.reason or (receipt.lane != "live" and receipt.succeeded)
        self._said[key] = receipt.reason
        if is_news and not self._stopping.is_set():
            say(headline(receipt, league))
            if receipt.reason is Reason.UNREACHABLE and receipt.lane not in TABLE_LANES:
                say("  It keeps trying, and serves what it has. With no network, use --from DIR or `gridwire demo`.")
