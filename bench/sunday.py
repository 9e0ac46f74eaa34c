"""Sixteen real games in their last minute, when a snapshot is largest. At every poll all change, and two score."""

import gzip
import json
import time
from functools import partial
from pathlib import Path
from typing import Any

from gridwire_local.simulator.espn import scoreboard_event, status
from gridwire_local.simulator.feeds import Reply
from gridwire_local.simulator.server import Upstream

_MARK = b"<poll>"


class Sunday:
    POINTS = 1

    def __init__(self, data: Path, upstream: Upstream) -> None:
        self.poll = 0
        self.frozen = False
        self.scorers_a_poll = 2
        self.scoreboard_at: dict[int, float] = {}
        self.summary_at: dict[tuple[str, int], float] = {}
        self.scorers: dict[int, set[str]] = {}
        self._events: list[dict[str, Any]] = []
        for path in data.glob("espn/summary/final/2025/w01/*.json.gz"):
            summary = json.loads(gzip.decompress(path.read_bytes()))
            summary["header"]["competitions"][0]["status"] = status("IN_PROGRESS", 4, "0:30")
            summary["drives"]["previous"][-1]["plays"][-1]["text"] = _MARK.decode()
            espn_id = summary["header"]["id"]
            body = json.dumps(summary, separators=(",", ":")).encode()
            upstream.overrides[f"event={espn_id}"] = partial(self._summary, espn_id, body)
            self._events.append(scoreboard_event(summary))
        upstream.overrides |= {"dates=": Reply(200, b'{"events": []}'), "scoreboard": self._next_scoreboard}

    def _next_scoreboard(self) -> Reply:
        if not self.frozen:
            self.poll += 1
            scoring = [self._events[(2 * self.poll + at) % len(self._events)] for at in range(self.scorers_a_poll)]
            self.scorers[self.poll] = {event["id"] for event in scoring}
            for event in scoring:
                self._score(event)
        reply = Reply(200, json.dumps({"events": self._events}).encode())
        self.scoreboard_at.setdefault(self.poll, time.time())
        return reply

    def _score(self, event: dict[str, Any]) -> None:
        side = event["competitions"][0]["competitors"][0]
        side["score"] = str(int(side["score"]) + self.POINTS)

    def _summary(self, espn_id: str, body: bytes) -> Reply:
        reply = Reply(200, body.replace(_MARK, b"poll %d" % self.poll))
        self.summary_at.setdefault((espn_id, self.poll), time.time())
        return reply
