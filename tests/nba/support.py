"""What the lanes send, and the games that their units and snapshots make."""

import csv
import gzip
from dataclasses import dataclass, field
from datetime import UTC, datetime

from gridwire_core.releases.runs import Runner
from gridwire_core.service import Runtime
from gridwire_core.settings import load_settings
from gridwire_nba.espn.scoreboard import decode_state
from gridwire_nba.espn.summary import decode_box
from gridwire_nba.feeds import FEEDS
from gridwire_nba.league import NBA
from gridwire_nba.parts import Parts
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.leagues import LeagueObservation, LeagueSlot
from gridwire_schemas.nba import NbaGame, NbaSide, NbaUnit
from gridwire_schemas.releases import RunFailed, RunOpened
from gridwire_schemas.team_injuries import TeamInjuriesUnit
from tests.support.data import DATA

RELEASE, ESPN = DATA / "nba/release", DATA / "nba/espn"
_UNITS = {kind.TYPE: kind for kind in (NbaUnit, TeamInjuriesUnit)}


@dataclass
class Sent:
    units: dict = field(default_factory=dict)
    sightings: dict = field(default_factory=dict)
    opening: RunOpened | None = None
    failure: object = None

    async def send(self, messages):
        for message in messages:
            kind = message.headers["ce_type"]
            if kind in _UNITS:
                self.units[message.headers["ce_subject"]] = _UNITS[kind].model_validate_json(message.value)
            elif kind == RunOpened.TYPE:
                self.opening = RunOpened.model_validate_json(message.value)
            elif kind == LeagueObservation.TYPE:
                self.sightings = {g.game_id: g for g in LeagueObservation.model_validate_json(message.value).games}
            elif kind == RunFailed.TYPE:
                self.failure = RunFailed.model_validate_json(message.value).failure

    @property
    def unreadable(self):
        return {held.unit: held.reason for held in self.opening.unreadable}


def settings_with(**values):
    return load_settings(**values).of_league("nba")


async def sent_by(lane, season=2026, as_of=None, **values):
    sent, upstream = Sent(), FEEDS.official[lane]
    async with upstream.open_source(Runtime(settings_with(**values)), as_of) as source:
        runner = Runner(upstream.lane, source, sent, Stamper())
        async for _ in runner.run([season], await runner.look([season])):
            pass
    return sent


def _game(scored, parts, **fields):
    slot = {name: getattr(scored, name) for name in LeagueSlot.model_fields}
    sides = {
        side: NbaSide(**{name: getattr(scored, f"{side}_{name}") for name in ("team", "score", "periods")})
        for side in ("away", "home")
    }
    return parts.added_to(NbaGame(**slot, **sides, overtime=scored.overtime, as_of=datetime.now(UTC), **fields))


def official(unit):
    game, _ = NBA.with_figures(_game(unit.schedule, Parts.of(unit), status="final"), unit.schedule, None)
    return game


def box_of(summary):
    return decode_box(summary, decode_state(summary["header"]))


def live(summary):
    box = box_of(summary)
    return _game(box.state, box.parts, status=box.state.status, situation=box.state.situation)


def failed(unit):
    return {check.code for check in NBA.failed_checks(official(unit), False, unit.left_out)}


def real_rows(stem):
    (path,) = RELEASE.glob(f"*/{stem}_2024.csv.gz")
    with gzip.open(path, "rt", newline="") as file:
        return list(csv.DictReader(file))
