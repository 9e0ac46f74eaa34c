"""Live games, sent straight to the publisher or shown on the upstream."""

from datetime import timedelta

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn
from gridwire_nfl.espn.summary import decode_summary
from gridwire_schemas import topics
from gridwire_schemas.envelope import wrap
from gridwire_schemas.live import LiveSnapshot

FINAL = 999


def competition(summary):
    return summary["header"]["competitions"][0]


def with_status(summary, name, /, **changes):
    competition(summary)["status"]["type"] = espn.status(name)["type"] | changes
    return summary


def with_home_score(summary, score):
    competition(summary)["competitors"][0]["score"] = score
    return summary


def snapshot(summary, at=None):
    decoded, at = decode_summary(summary), at or utc_now()
    event = LiveSnapshot(observed_at=at, fresh_until=at + timedelta(minutes=1), has_box=True, **vars(decoded))
    return wrap(topics.INGEST_LIVE, decoded.state.game_id, event)


async def observe(world, *summaries, at=None):
    """Returns once the publisher has dealt with them."""
    await world.send(*(snapshot(summary, at) for summary in summaries))
    await world.consumed("publisher", topics.INGEST_LIVE)
