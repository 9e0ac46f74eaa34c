"""An example of each public event. The NFL's are all about one simulated game. Lists are cut to one entry."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from gridwire_schemas.attestations import Attestation, Score
from gridwire_schemas.base import Event
from gridwire_schemas.corrections import Change, Correction
from gridwire_schemas.games import Drive, Game, LiveClosed, Play, Side, Situation, Status
from gridwire_schemas.health import Heartbeat, LaneHealth, LaneReport, Verdict
from gridwire_schemas.injuries import Injury, InjuryChange, InjuryReport
from gridwire_schemas.moments import Moment
from gridwire_schemas.releases import Asset, Counts, Heads, LaneHeads, LaneReceipt, Receipt
from gridwire_schemas.stats import PlayerLine, TeamStats
from tools.league_examples import LEAGUE_EXAMPLES

_GAME_ID, _PLAYER_ID, _RELEASE = "2025_01_GB_BUF", "99-0000101", "5d41402abc4b2a76b9719d911017c592"
_KICKOFF = datetime(2025, 9, 7, 17, tzinfo=UTC)
_MONDAY, _THURSDAY = _KICKOFF + timedelta(hours=16), _KICKOFF + timedelta(hours=88)
_RUNNER = {"player_id": _PLAYER_ID, "name": "Simulated Runner", "position": "RB"}
_INJURY = Injury(**_RUNNER, report_status="Questionable", report_primary_injury="Ankle")


def _version(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


_LIVE = Game(
    game_id=_GAME_ID,
    season=2025,
    week=1,
    game_type="REG",
    gameday=_KICKOFF.date(),
    kickoff=_KICKOFF,
    spread_line=2.5,
    total_line=44.5,
    status=Status.IN_PROGRESS,
    basis="live",
    as_of=_KICKOFF + timedelta(minutes=1),
    version=_version(_KICKOFF + timedelta(minutes=1)),
    simulated=True,
    situation=Situation(qtr=1, clock="14:26", possession="GB", down=2, ydstogo=4, yardline_100=64),
    away=Side(team="GB", score=0, periods=[0]),
    home=Side(team="BUF", score=0, periods=[0]),
    players=[PlayerLine(**_RUNNER, team="GB", carries=1, rushing_yards=6, fantasy_points=0.6, fantasy_points_ppr=0.6)],
    drives=[Drive(drive=1, team="GB", qtr=1, clock="15:00", start_yardline_100=70, play_count=1, yards=6)],
    plays=[Play(sequence=1, play_id=40, drive=1, qtr=1, clock="15:00", posteam="GB", play_type="run", yards_gained=6)],
)
_RESULT = {
    "status": Status.FINAL,
    "basis": "official",
    "overtime": False,
    "as_of": _MONDAY,
    "release_id": _RELEASE,
    "version": _version(_MONDAY) + 1,
    "revision": 1,
    "situation": None,
    "away": Side(team="GB", score=24, periods=[7, 7, 3, 7], stats=TeamStats(carries=27, rushing_yards=118)),
    "home": Side(team="BUF", score=20, periods=[0, 10, 3, 7]),
    "players": [PlayerLine(**_RUNNER, team="GB", carries=19, rushing_yards=84, fantasy_points=8.4)],
}

EXAMPLES: dict[str, Event] = {
    **LEAGUE_EXAMPLES,
    "game.live": _LIVE,
    "game": _LIVE.model_copy(update=_RESULT),
    "live.closed": LiveClosed(game_id=_GAME_ID, version=_version(_MONDAY), reason="official"),
    "correction": Correction(
        game_id=_GAME_ID,
        revision=2,
        version=_version(_THURSDAY),
        release_id=_RELEASE[::-1],
        corrected_at=_THURSDAY,
        cause="upstream",
        whole_parts=[],
        changes=[Change(part="players", key=_PLAYER_ID, kind="changed", field="rushing_yards", before=84, after=81)],
        total_changes=1,
    ),
    "injury_report": InjuryReport(
        season=2025,
        week=1,
        team="GB",
        game_id=_GAME_ID,
        version=_version(_KICKOFF - timedelta(days=2)),
        revision=1,
        first_seen_at=_KICKOFF - timedelta(days=2),
        release_id=_RELEASE,
        players=[_INJURY],
        changes=[InjuryChange(player_id=_PLAYER_ID, kind="listed", before=None, after=_INJURY)],
    ),
    "moment": Moment(
        moment_id=_RELEASE,
        kind="touchdown",
        game_id=_GAME_ID,
        sequence=2,
        basis="live",
        away_team="GB",
        home_team="BUF",
        team="GB",
        player_ids=[_PLAYER_ID],
        text="Touchdown, GB: GB 7, BUF 0 (Q1 09:41). S.Runner runs for 6 yards, TOUCHDOWN.",
        away_score=7,
        home_score=0,
        qtr=1,
        clock="09:41",
        play_id=270,
        announced_at=_KICKOFF + timedelta(minutes=11),
        simulated=True,
    ),
    "verdict": Verdict(
        verdict_id=UUID(int=2, version=4),
        supersedes=UUID(int=1, version=4),
        game_id=_GAME_ID,
        revision=1,
        state="available",
        reason=None,
        decided_at=_MONDAY,
    ),
    "health.lane": LaneHealth(lane="games", state="ok", alarm=False, detail="it is on schedule", since=_KICKOFF),
    "health.heartbeat": Heartbeat(swept_at=_MONDAY, valid_until=_MONDAY + timedelta(seconds=190)),
    "receipt": Receipt(
        run_id=UUID(int=3, version=4),
        lane="games",
        season=2025,
        release_id=_RELEASE,
        outcome="advanced",
        assets=[
            Asset(
                dataset="schedule", name="games.csv", sha256=_RELEASE * 2, size=2048, updated_at=_MONDAY, proof="digest"
            )
        ],
        counts=Counts(replaced=1, reused=271),
        heads=Heads(advanced=["schedule"]),
        issued_at=_MONDAY,
    ),
    "lane_report": LaneReport(lane="rosters", state="ok", alarm=False, detail="it is on schedule", since=_KICKOFF),
    "lane_receipt": LaneReceipt(
        run_id=UUID(int=5, version=4),
        lane="rosters",
        season=2025,
        release_id=_RELEASE,
        outcome="advanced",
        counts=Counts(inserted=32),
        heads=LaneHeads(advanced=["rosters"]),
        issued_at=_MONDAY,
    ),
    "attestation": Attestation(
        attestation_id=UUID(int=4, version=4),
        game_id=_GAME_ID,
        kind="publication",
        attested_at=_MONDAY,
        revision=1,
        release_id=_RELEASE,
        digests={"result": _RELEASE[:16]},
        score=Score(away=24, home=20),
    ),
}
