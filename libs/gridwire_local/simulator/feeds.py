"""What both upstreams answer."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.espn import scoreboard_event
from gridwire_local.simulator.nflverse import Tables


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class File:
    body: bytes
    updated_at: datetime
    digest: str | None


class Feeds:
    def __init__(self, url: str) -> None:
        self.url = url
        self.settings = {"nflverse_api_url": f"{url}/github", "espn_url": f"{url}/espn"}
        self.files: dict[tuple[str, str], File] = {}
        self.summaries: dict[str, Json] = {}
        self.off_scoreboard: set[str] = set()
        self.current_week: tuple[int, int] | None = None
        self.overrides: dict[str, Reply | Callable[[], Reply | None]] = {}
        """What to answer a request that contains the key. A function may wait, and return None for the usual answer."""
        self.mounts: dict[str, Callable[[str], Reply]] = {}
        """What answers under a path's first segment, where no override does. It is given the request's target."""

    def put_file(self, tag: str, name: str, body: bytes, at: datetime | None = None) -> File:
        """With no time given, a changed file is dated now, and never at its predecessor's second."""
        old = self.files.get((tag, name))
        if old and old.body == body and at is None:
            return old
        now = datetime.now(UTC).replace(microsecond=0)
        at = at or (max(now, old.updated_at + timedelta(seconds=1)) if old else now)
        file = self.files[tag, name] = File(body, at, f"sha256:{hashlib.sha256(body).hexdigest()}")
        return file

    def release(self, tables: Tables, at: datetime | None = None) -> None:
        # The schedule goes last, since its scores are what make the other files count.
        for tag, name, body in sorted(tables.files(), key=lambda file: file[0] == "schedules"):
            self.put_file(tag, name, body, at)

    def show(self, summary: Json) -> None:
        """Add or replace a game, and make its week the scoreboard's."""
        header = summary["header"]
        self.summaries[header["id"]] = summary
        self.current_week = (header["season"]["type"], header["week"])

    def answer(self, target: str) -> Reply:
        for part, override in list(self.overrides.items()):
            if part in target and (reply := override() if callable(override) else override):
                return reply
        url = urlsplit(target)
        if mounted := self.mounts.get(url.path.removeprefix("/").partition("/")[0]):
            return mounted(target)
        query = dict(parse_qsl(url.query))
        match url.path.split("/")[1:]:
            case ["github", "releases", "tags", tag]:
                return _json({"id": 1, "assets": self._listing(tag)})
            case ["download", tag, name]:
                return Reply(302, headers={"Location": f"/stored/{tag}/{name}"})
            case ["stored", tag, name] if file := self.files.get((tag, name)):
                return Reply(200, file.body)
            case ["espn", "summary"] if summary := self.summaries.get(query.get("event", "")):
                return _json(summary)
            case ["espn", "scoreboard"]:
                return _json({"events": self._events(query)})
        return Reply(404)

    def _listing(self, tag: str) -> list[Json]:
        return [
            {
                "id": int(file.updated_at.timestamp()),
                "name": name,
                "state": "uploaded",
                "size": len(file.body),
                "digest": file.digest,
                "updated_at": file.updated_at.isoformat(),
                "browser_download_url": f"{self.url}/download/{tag}/{name}",
            }
            for (its_tag, name), file in list(self.files.items())
            if its_tag == tag
        ]

    def _events(self, query: dict[str, str]) -> list[Json]:
        week = (int(query["seasontype"]), int(query["week"])) if "week" in query else self.current_week
        return [
            scoreboard_event(summary)
            for espn_id, summary in list(self.summaries.items())
            if (summary["header"]["season"]["type"], summary["header"]["week"]) == week
            and ("week" in query or espn_id not in self.off_scoreboard)
        ]


def _json(document: Json) -> Reply:
    return Reply(200, json.dumps(document).encode(), {"Content-Type": "application/json"})
