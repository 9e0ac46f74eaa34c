"""One declaration for each topic."""

from dataclasses import dataclass
from typing import Literal

from gridwire_schemas.attestations import Attestation
from gridwire_schemas.base import TABLE_LANES, Event
from gridwire_schemas.corrections import Correction
from gridwire_schemas.games import Game, LiveClosed
from gridwire_schemas.health import Heartbeat, LaneHealth, LaneReport, Verdict
from gridwire_schemas.injuries import InjuryReport
from gridwire_schemas.lines import LineSeen
from gridwire_schemas.live import LiveConfirmed, LiveFinal, LiveInactives, LivePolled, LiveSnapshot
from gridwire_schemas.moments import Moment
from gridwire_schemas.observations import Observation
from gridwire_schemas.pilots import Comparison
from gridwire_schemas.releases import (
    LaneReceipt,
    Receipt,
    RepairRequested,
    RunClosed,
    RunFailed,
    RunOpened,
    RunProposed,
)
from gridwire_schemas.units import GameUnit, InjuryUnit, RegisterUnit, TableUnit

DEFAULT_PREFIX = "gridwire"
# Under Kafka's default limit of 1 MiB, with room for headers.
MAX_EVENT_BYTES = 1_000_000


@dataclass(frozen=True)
class Topic:
    """A topic's purpose, its events and how long the broker keeps them."""

    name: str
    audience: Literal["consumers", "operators", "internal"]
    key: str
    holds: str
    events: tuple[type[Event], ...]
    producers: tuple[str, ...]
    consumers: tuple[str, ...] = ()
    retention_days: int | None = None
    """None for a compacted topic, which keeps each key's newest record for good."""
    max_record_bytes: int = 2**20
    fenced: bool = False
    """Its events come from live data, so they are hidden from a reader who has not asked for that."""
    goes_first: bool = False
    """The relay sends its events before the other topics', so that they never queue behind a backfill."""
    compressed: bool = False
    """Only for what a lane sends. Its readers are upgraded before it, and the first release cannot read zstd."""

    def full_name(self, prefix: str = DEFAULT_PREFIX) -> str:
        return f"{prefix}.{self.name}.v1"

    def broker_settings(self) -> dict[str, str]:
        size = {"max.message.bytes": str(self.max_record_bytes)}
        if self.retention_days is None:
            return {**size, "cleanup.policy": "compact"}
        return {**size, "cleanup.policy": "delete", "retention.ms": str(self.retention_days * 86_400_000)}


_RUN = (RunProposed, RunOpened, RunClosed, RunFailed)

GAMES = Topic("games", "consumers", "game id", "The whole stable game.", (Game,), producers=("publisher",))
LIVE = Topic(
    "live",
    "consumers",
    "game id",
    "The whole live game, and a closing event at the swap.",
    (Game, LiveClosed),
    producers=("publisher",),
    retention_days=2,
    fenced=True,
    goes_first=True,
)
CORRECTIONS = Topic(
    "corrections",
    "consumers",
    "game id",
    "What each correction changed.",
    (Correction,),
    producers=("publisher",),
    retention_days=365,
)
INJURIES = Topic(
    "injuries",
    "consumers",
    "season, week and team",
    "The whole injury report, and what changed.",
    (InjuryReport,),
    producers=("publisher",),
)
VERDICTS = Topic(
    "verdicts",
    "consumers",
    "game id",
    "A game's public state and the revision it is about, on change.",
    (Verdict,),
    producers=("health",),
)
MOMENTS = Topic(
    "moments",
    "consumers",
    "game id",
    "Single things that official data shows to have happened, and their retractions.",
    (Moment,),
    producers=("publisher",),
    consumers=("notifier",),
    retention_days=7,
)
LIVE_MOMENTS = Topic(
    "moments.live",
    "consumers",
    "game id",
    "Single things that happen in live games, and their retractions.",
    (Moment,),
    producers=("publisher",),
    consumers=("notifier",),
    retention_days=7,
    fenced=True,
    goes_first=True,
)
HEALTH = Topic(
    "health",
    "consumers",
    "lane, or `controller`",
    "Lane states and alarms, and the controller's heartbeat.",
    (LaneHealth, Heartbeat),
    producers=("health",),
)
RECEIPTS = Topic(
    "receipts",
    "operators",
    "lane",
    "What the publisher committed of each run.",
    (Receipt,),
    producers=("publisher",),
    consumers=("health",),
    retention_days=30,
)
TABLES = Topic(
    "tables",
    "operators",
    "lane",
    "The receipts and states of the lanes that fill rosters, snaps and the other tables.",
    (LaneReceipt, LaneReport),
    producers=("publisher", "health"),
    retention_days=30,
)
ATTESTATIONS = Topic(
    "attestations",
    "operators",
    "game id",
    "Evidence about games: publications, holds, handovers and reviews.",
    (Attestation,),
    producers=("publisher",),
    consumers=("health",),
    retention_days=30,
)
INGEST_GAMES = Topic(
    "ingest.games",
    "internal",
    "season",
    "Runs of the games lane.",
    (*_RUN, GameUnit, RegisterUnit),
    producers=("ingest_games",),
    consumers=("publisher",),
    retention_days=2,
    compressed=True,
)
INGEST_INJURIES = Topic(
    "ingest.injuries",
    "internal",
    "season",
    "Runs of the injuries lane.",
    (*_RUN, InjuryUnit),
    producers=("ingest_injuries",),
    consumers=("publisher",),
    # Upstream keeps no history, so a report that expired unread would be gone for good.
    retention_days=30,
    compressed=True,
)
INGEST_TABLES = Topic(
    "ingest.tables",
    "internal",
    "lane and season",
    "Runs of the table lanes.",
    (*_RUN, TableUnit),
    producers=("ingest_tables",),
    consumers=("publisher",),
    retention_days=2,
    compressed=True,
)
INGEST_LIVE = Topic(
    "ingest.live",
    "internal",
    "game id, `lines` or `lane`",
    "Snapshots of live games, and betting lines.",
    (LiveSnapshot, LiveFinal, LiveInactives, LiveConfirmed, LivePolled, LineSeen),
    producers=("live_status",),
    consumers=("publisher",),
    retention_days=2,
    compressed=True,
)
OBSERVATIONS = Topic(
    "observations",
    "internal",
    "provider, season and week",
    "Each provider's schedule, as it was seen.",
    (Observation,),
    producers=("ingest_games", "live_status"),
    consumers=("health",),
    retention_days=30,
    compressed=True,
)
REPAIRS = Topic(
    "repairs",
    "internal",
    "lane",
    "Requests for a lane to run again.",
    (RepairRequested,),
    producers=("health",),
    consumers=("ingest_games", "ingest_injuries"),
    retention_days=2,
)
PILOTS = Topic(
    "pilots",
    "internal",
    "pilot",
    "Comparisons of a candidate decoder with the one in use.",
    (Comparison,),
    producers=("live_status",),
    consumers=("publisher",),
    retention_days=30,
    compressed=True,
)
DEAD_LETTERS = Topic(
    "dead-letters",
    "internal",
    "the original key",
    "Records that could never be handled, byte for byte.",
    (),
    producers=("publisher", "health", "ingest_games", "ingest_injuries", "notifier"),
    retention_days=30,
    # A record may be dead precisely because it is too large.
    max_record_bytes=8 * 2**20,
)

TOPICS = {topic.name: topic for topic in list(globals().values()) if isinstance(topic, Topic)}
CHANGE_FEED = (GAMES, LIVE, CORRECTIONS, INJURIES, VERDICTS, MOMENTS, LIVE_MOMENTS)


def moment_topic(moment: Moment) -> Topic:
    return LIVE_MOMENTS if moment.basis == "live" else MOMENTS


def ingest_topic(lane: str) -> Topic:
    return INGEST_TABLES if lane in TABLE_LANES else TOPICS[f"ingest.{lane}"]


def receipt_topic(lane: str) -> Topic:
    """The first release's topics have a closed list of lanes."""
    return TABLES if lane in TABLE_LANES else RECEIPTS
