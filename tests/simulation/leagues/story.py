"""Three days of games with faults among them, some days of peace, and then a day's outage of each league."""

import asyncio
import random
from collections import Counter
from datetime import timedelta

from tests.simulation.faults.shot import Shot
from tests.simulation.leagues import ending
from tests.simulation.leagues.faults import FAULTS, take_down
from tests.simulation.leagues.sabotage import GUARDS
from tests.simulation.leagues.truth import DAYS, GAME_LASTS, NEXT_MORNING, NIGHTCAP, OUTAGE_DAYS, start_on
from tests.simulation.leagues.upstream import SILENCE
from tests.simulation.leagues.world import LeaguesWorld
from tests.simulation.story import DAYS_TO_RECOVER, Plot, Step, kinds_for_a_story

_NEARLY_OVER = GAME_LASTS - timedelta(seconds=8)
# After the day's first start.
MOMENTS = {
    "the start": -timedelta(seconds=5),
    "the middle": GAME_LASTS / 2,
    "the last minute": _NEARLY_OVER,
    "the nightcap's last minute": NIGHTCAP + _NEARLY_OVER,
    "the next morning": NEXT_MORNING,
}
# Two polls, and the way to the database.
_LIVE_WITHIN = 15


def draw(seed, faults, every_kind):
    chance = random.Random(seed)
    kinds = kinds_for_a_story(chance, FAULTS, every_kind)
    marks = [(moment, day) for day in range(DAYS) for moment in MOMENTS]
    places, steps = Counter(chance.choices(marks, k=faults)), []
    for moment, day in marks:
        steps.append(Step(moment, chance.getrandbits(32), week=day))
        drawn = chance.choices(list(kinds), list(kinds.values()), k=places[moment, day])
        steps += [Step(kind, chance.getrandbits(32)) for kind in drawn]
    return steps


async def _pass(world, step, _chance):
    await world.sleep_until(start_on(step.week) + MOMENTS[step.kind])
    world.day = step.week
    return f"of day {step.week}"


async def _shortfall(world, leagues):
    """What these leagues still lack after a minute."""
    for _ in range(6):
        await asyncio.sleep(10)
        await world.deployment.calm(patience=20)
        if not (found := next((one for league in leagues for one in ending.shortfalls(world, league)), None)):
            break
    return found


async def _converge(world, mornings):
    for day in mornings:
        await world.sleep_until(start_on(day) + NEXT_MORNING)
        if not (shortfall := await _shortfall(world, world.leagues.values())):
            return
    world.fail(shortfall)


async def _go_on_without(world, down, outcome):
    """The other league's game is followed live and becomes available, as promptly as ever."""
    (other,) = (league for name, league in world.leagues.items() if name != down)
    world.day, shot = OUTAGE_DAYS[down], Shot("league_down", world.loop.chance)
    # Of all outages, silence holds a lane up the longest.
    take_down(world, shot, down, SILENCE)
    await world.sleep_until(start_on(world.day) + GAME_LASTS / 2)
    outcome.told.append(f"{world.loop.true_time():%m-%d %H:%M:%S} (a day's outage of {shot.detail})")
    (game,) = world.todays(other.name)
    for _ in range(2):
        due = other.points_now(game)
        await asyncio.sleep(_LIVE_WITHIN)
        if (shown := world.checks[other.name].points_live.get(game.game_id, -1)) < due:
            world.fail(f"one league held up by another: {game} shows {shown} points, {_LIVE_WITHIN} s after {due}")
    await world.sleep_until(start_on(world.day) + NEXT_MORNING)
    if shortfall := await _shortfall(world, [other]):
        world.fail(f"one league held up by another: with {down} down, {shortfall}")
    shot.undoing.pop()()


async def _recover(world, _fired, outcome):
    await _converge(world, range(DAYS, DAYS + DAYS_TO_RECOVER))
    for down in OUTAGE_DAYS:
        await _go_on_without(world, down, outcome)
        await _converge(world, [world.day + 1])
    for name, league in world.leagues.items():
        states = world.checks[name].states()
        outcome.endings.update(
            "true" if states[one.game_id][0] == "available" else "explained" for one in league.official
        )


PLOT = Plot(
    world=LeaguesWorld,
    faults=FAULTS,
    faults_in_a_story=150,
    moments=MOMENTS,
    draw=draw,
    happen=_pass,
    recover=_recover,
    guards=GUARDS,
)
