"""An example of each public event that only the leagues beside the NFL have. Lists are cut to one entry."""

from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from gridwire_schemas.base import Event
from gridwire_schemas.corrections import LeagueCorrection
from gridwire_schemas.mlb import MlbGame
from gridwire_schemas.nba import NbaGame
from gridwire_schemas.releases import AnyAsset, AnyReceipt, Counts
from gridwire_schemas.team_injuries import Ailment, AilmentChange, TeamInjuries

_RELEASE = "7d793037a0760186574b0282f2f435e7"
_START = datetime(2025, 4, 8, 23, tzinfo=UTC)
_MORNING = _START + timedelta(hours=8)
_VERSION = int(_MORNING.timestamp() * 1000)
_GAME_ID = "900000001"
_PLAYER = {"player_id": "9000101", "name": "Simulated Player"}
_AILMENT = Ailment.model_validate(_PLAYER | {"status": "Out", "body_part": "Ankle"})
_RESULT: dict[str, Any] = {
    "game_id": _GAME_ID,
    "season": 2025,
    "game_type": "REG",
    "gameday": _START.date(),
    "kickoff": _START,
    "status": "final",
    "basis": "official",
    "overtime": False,
    "as_of": _MORNING,
    "release_id": _RELEASE,
    "version": _VERSION,
    "revision": 1,
    "simulated": True,
}
_LINE = {**_PLAYER, "team": "BOS"}
_LISTED_LINE = {**_LINE, "line_id": "BOS-9000101", "sequence": 1}

LEAGUE_EXAMPLES: dict[str, Event] = {
    "nba.game": NbaGame.model_validate(
        {
            **_RESULT,
            "away": {"team": "BOS", "score": 112, "periods": [30, 25, 29, 28]},
            "home": {"team": "MIA", "score": 104, "periods": [24, 27, 26, 27]},
            "players": [{**_LINE, "minutes": 34, "points": 27, "rebounds": 8, "assists": 6}],
        }
    ),
    "mlb.game": MlbGame.model_validate(
        {
            **_RESULT,
            "away": {"team": "NYY", "score": 2, "periods": [0, 0, 1, 0, 0, 0, 1, 0, 0]},
            "home": {"team": "BOS", "score": 3, "periods": [2, 0, 0, 0, 1, 0, 0, 0]},
            "batting": [{**_LISTED_LINE, "at_bats": 4, "hits": 2, "runs": 1}],
            "plays": [{"sequence": 1, "inning": 1, "half": "top", "event": "single"}],
        }
    ),
    "league.correction": LeagueCorrection.model_validate(
        {
            "game_id": _GAME_ID,
            "revision": 2,
            "version": _VERSION + 1,
            "release_id": _RELEASE[::-1],
            "corrected_at": _MORNING + timedelta(days=1),
            "cause": "upstream",
            "whole_parts": [],
            "changes": [
                {"part": "players", "key": "9000101", "kind": "changed", "field": "assists", "before": 6, "after": 5}
            ],
            "total_changes": 1,
        }
    ),
    "league.receipt": AnyReceipt(
        run_id=UUID(int=6, version=4),
        lane="games",
        season=2025,
        release_id=_RELEASE,
        outcome="advanced",
        assets=[
            AnyAsset(
                dataset="schedule",
                name="nba_schedule_2025.csv",
                sha256=_RELEASE * 2,
                size=2048,
                updated_at=_MORNING,
                proof="digest",
            )
        ],
        counts=Counts(inserted=1),
        issued_at=_MORNING,
    ),
    "team_injuries": TeamInjuries(
        team="BOS",
        version=_VERSION,
        revision=1,
        first_seen_at=_MORNING,
        release_id=_RELEASE,
        players=[_AILMENT],
        changes=[AilmentChange(player_id=_AILMENT.player_id, kind="listed", before=None, after=_AILMENT)],
    ),
}
