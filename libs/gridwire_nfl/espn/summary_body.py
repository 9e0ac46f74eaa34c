"""Parsing a summary that is polled. Most of it is news that nothing reads, or drives that the last poll had."""

from functools import lru_cache
from typing import Any, TypedDict

import msgspec

from gridwire_core.feeds.values import Json, parse_body
from gridwire_nfl.espn.plays import DRIVES_REMEMBERED, WRITTEN

# Three times the longest real one.
_MOST_REMEMBERED_BYTES = 2**17


class _Drives(TypedDict, total=False):
    previous: list[msgspec.Raw]
    current: Any


class _Read(TypedDict, total=False):
    header: Any
    boxscore: Any
    scoringPlays: Any
    drives: _Drives


_decode = msgspec.json.Decoder(_Read).decode


def parse_summary(body: bytes, name: str) -> Json:
    """What `decode_summary` reads. Its drives are shared with other polls, and must not be changed."""
    try:
        read = _decode(body)
        drives = read.get("drives", {})
        return {**read, "drives": {**drives, "previous": list(map(_drive, drives.get("previous", ())))}}
    # A body of another shape may still have a score, or else gets the usual complaint.
    except (ValueError, RecursionError):
        return parse_body(body, name)


def _drive(written: msgspec.Raw) -> Any:
    return _remembered(bytes(written)) if len(written) <= _MOST_REMEMBERED_BYTES else msgspec.json.decode(written)


@lru_cache(DRIVES_REMEMBERED)
def _remembered(written: bytes) -> Any:
    drive = msgspec.json.decode(written)
    return drive | {WRITTEN: written} if isinstance(drive, dict) else drive
