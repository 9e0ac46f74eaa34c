"""Real upstream files. They are not ours to ship, so tests that read them skip where the folder is absent."""

import gzip
import json
import os
from datetime import UTC, datetime
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("GRIDWIRE_TEST_DATA", ROOT.parent / "shared/data"))
RELEASE, REVISIONS, ESPN = DATA / "nflverse/release", DATA / "nflverse/revisions", DATA / "espn"

needs_real_data = pytest.mark.skipif(not DATA.is_dir(), reason="set GRIDWIRE_TEST_DATA to a folder of real captures")


def capture(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def day(text):
    """`09-08`, or `09-08T14:00`, in UTC and in 2025."""
    return datetime.fromisoformat(f"2025-{text}").replace(tzinfo=UTC)
