"""A story: a season's moments with faults among them, and then a few days of peace."""

import asyncio
import inspect
import random
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import timedelta

from gridwire_cli.refill import REFILLED, refill
from gridwire_local.simulator.league import League
from tests.simulation.checks import ending
from tests.simulation.faults import FAULTS
from tests.simulation.faults.shot import Misfire, Shot
from tests.simulation.sabotage import GUARDS
from tests.simulation.truth import GAME_LASTS, SPARE_WEEK, WEEKS
from tests.simulation.world import NflWorld

# After kickoff.
MOMENTS = {
    "kickoff": -timedelta(seconds=10),
    "the last minute": GAME_LASTS - timedelta(seconds=20),
    "the next morning": timedelta(hours=15),
    "Thursday": timedelta(days=4),
}
# With their weights. The longest outlasts the week that upstream has to mend a result.
STEPS_THAT_A_FAULT_LASTS = (2, 4, 8, 30, 130), (10, 10, 10, 2, 1)
DAYS_TO_RECOVER = 3
_FOREIGN_VALUES = "select topic from health.topic_alarms where kind = 'foreign'"


@dataclass(frozen=True)
class Step:
    kind: str
    """A fault, a moment, `correction` or `backup`."""
    seed: int
    """Each step has its own, so that it does the same in a shortened story."""
    season: int = 0
    week: int = 0
    """Or the day, in leagues that play daily."""


@dataclass(frozen=True, kw_only=True)
class Plot:
    """A kind of story."""

    world: Callable
    faults: dict
    faults_in_a_story: int
    moments: Collection[str]
    draw: Callable
    """Gives the steps of a seed."""
    happen: Callable
    """Takes a step that is no fault, and says what it did."""
    recover: Callable
    guards: dict


@dataclass
class Outcome:
    violation: str | None = None
    told: list = field(default_factory=list)
    steps_taken: int = 0
    faults_stopped: bool = False
    fired: Counter = field(default_factory=Counter)
    mattered: Counter = field(default_factory=Counter)
    endings: Counter = field(default_factory=Counter)
    fingerprint: str = ""


def kinds_for_a_story(chance, faults, every_kind):
    """Most stories have only some of the kinds, since with all of them at once the rare ones find little intact."""
    share = 1 if every_kind else chance.choice((0.3, 0.5, 0.9))
    return {
        kind: weight for kind, (_, weight) in faults.items() if weight and (kind == "crash" or chance.random() < share)
    }


def draw(seed, faults, every_kind):
    chance = random.Random(seed)
    kinds = kinds_for_a_story(chance, FAULTS, every_kind)
    weeks = [(2025, week) for week in range(1, (SPARE_WEEK if "moved_game" in kinds else WEEKS) + 1)]
    weeks += [(2026, 1)] * (chance.random() < 0.4)
    marks = [(moment, season, week) for season, week in weeks for moment in MOMENTS]
    # Less can go wrong before there is a result.
    places = Counter(chance.choices(marks, [1 if moment == "kickoff" else 2 for moment, *_ in marks], k=faults))
    steps = []
    for mark in marks:
        moment, season, week = mark
        if mark == ("kickoff", 2026, 1):
            steps.append(Step("season_rollover", chance.getrandbits(32)))
        steps.append(Step(moment, chance.getrandbits(32), season, week))
        for kind in chance.choices(list(kinds), list(kinds.values()), k=places[mark]):
            steps.append(Step(kind, chance.getrandbits(32)))
            if chance.random() < 0.15:
                steps.append(Step("correction", chance.getrandbits(32)))
            if "restore" in kinds and chance.random() < 0.06:
                steps.append(Step("backup", chance.getrandbits(32)))
    return steps


async def tell(plot, world, steps, recovers, outcome):
    shots, lasting = [], []
    try:
        world.upstream.upload()
        world.deployment.start()
        for step in steps:
            chance = random.Random(step.seed)
            world.loop.chance.seed(step.seed)
            outcome.steps_taken += 1
            if step.kind not in plot.faults:
                detail = await plot.happen(world, step, chance)
                outcome.told.append(f"{world.loop.true_time():%m-%d %H:%M:%S} ({step.kind} {detail})")
            elif shot := await _fire(plot, world, Shot(step.kind, chance), outcome):
                shots.append(shot)
                lasting.append((outcome.steps_taken + chance.choices(*STEPS_THAT_A_FAULT_LASTS)[0], shot))
            for _, shot in (entry for entry in lasting if entry[0] == outcome.steps_taken):
                _undo(shot)
            world.upstream.upload()
            await asyncio.sleep(chance.choice((0, 0.3, 1, 2, 5)))
        for shot in shots:
            _undo(shot)
        outcome.told.append(f"{world.loop.true_time():%m-%d %H:%M:%S} (the faults stop)")
        await asyncio.sleep(12)
        if recovers:
            outcome.faults_stopped = True
            await plot.recover(world, [shot.kind for shot in shots], outcome)
    finally:
        outcome.fired.update(shot.kind for shot in shots)
        outcome.mattered.update(shot.kind for shot in shots if shot.mattered)


async def _fire(plot, world, shot, outcome):
    began = world.loop.true_time()
    try:
        if inspect.isawaitable(firing := plot.faults[shot.kind][0](world, shot)):
            await firing
    except Misfire:
        shot = None
    finally:
        if shot:
            outcome.told.append(f"{began:%m-%d %H:%M:%S} {shot.kind} {shot.detail}")
    return shot


def _undo(shot):
    while shot.undoing:
        shot.undoing.pop(0)()


async def _pass(world, step, chance):
    """What happens in any season."""
    truth = world.truth
    if step.kind == "backup":
        world.back_up()
    elif step.kind == "correction" and truth.official and chance.random() < 0.7:
        match = chance.choice(truth.official[-3:])
        truth.corrected_yards[match] += 1
        return match.game_id
    elif step.kind == "correction":
        match = next((one for one in truth.matches if one not in truth.official), truth.matches[-1])
        truth.injury_statuses[match.season, match.week, match.home.code] = chance.choice(("Out", "Doubtful"))
        return f"{match.home.code}'s injuries"
    elif step.season == truth.seasons[-1].season:
        kickoff = League(season=step.season, teams=2, weeks=1).matches[0].kickoff + timedelta(weeks=step.week - 1)
        await world.sleep_until(kickoff + MOMENTS[step.kind])
        return f"of {step.season}, week {step.week}"
    return ""


async def _recover(world, fired, outcome):
    """Upstream sends nothing new. The operator follows both seasons, and answers one alarm as the runbook says."""
    # Losing what a restore sent uncovers values that the database never had, and only a person may overwrite those.
    may_republish = "restore" in fired and "lost_tail" in fired[fired.index("restore") :]
    if world.upstream.has_served_the_future:
        await world.sleep_until(world.upstream.latest_date)
        world.upstream.redate()
    if world.truth.rolled_over:
        world.deployment.switches["seasons"] = "2025-2026"
        for lane in ("ingest_games", "ingest_injuries"):
            world.deployment.restart(lane)
    await world.sleep_until(max(match.kickoff for match in world.truth.matches) + timedelta(days=1))
    for _ in range(DAYS_TO_RECOVER):
        await world.sleep_until(world.loop.true_time() + timedelta(days=1))
        for _ in range(3):
            await asyncio.sleep(20)
            await world.deployment.calm(patience=20)
            if not (shortfall := next(ending.shortfalls(world), None)):
                in_doubt = len(ending.explained(world))
                outcome.endings.update({"true": len(world.truth.official) - in_doubt, "explained": in_doubt})
                return
        if may_republish and world.postgres.look(_FOREIGN_VALUES, login="superuser"):
            await world.deployment.command(lambda *given: refill(*given, REFILLED, force=False))
    world.fail(shortfall)


PLOT = Plot(
    world=NflWorld,
    faults=FAULTS,
    faults_in_a_story=250,
    moments=MOMENTS,
    draw=draw,
    happen=_pass,
    recover=_recover,
    guards=GUARDS,
)
