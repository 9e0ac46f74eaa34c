"""The whole system under seeded faults. docs/testing.md has the variables that choose how many, and which."""

import os
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.simulation import stage
from tests.simulation.stage import PLOTS
from tests.simulation.story import Outcome, Step
from tests.support.servers import postgres_alone

# Stories are played whole, so the default is one of each kind.
WANTED = int(os.environ.get("GRIDWIRE_TEST_FAULTS", 1))
SEED = os.environ.get("GRIDWIRE_TEST_SEED", "1")
ONLY_STORY = os.environ.get("GRIDWIRE_TEST_STORY")
SABOTAGE = os.environ.get("GRIDWIRE_TEST_SABOTAGE")
SHORTEN_SECONDS = float(os.environ.get("GRIDWIRE_TEST_SHORTEN_SECONDS", 120))
STAGES = 2
# A vacuum comes when it likes, and changes the order in which rows are found.
SERVER_OPTIONS = ("autovacuum=off", "fsync=off")


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    """Each has a server to itself, so that nothing outside a story can make one of its statements wait."""
    spawning = get_context("spawn")
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        folder, servers = stack.enter_context(TemporaryDirectory(prefix="gridwire-clocks-")), spawning.SimpleQueue()
        for _ in range(STAGES):
            servers.put(stack.enter_context(postgres_alone(tmp_path_factory.mktemp("stage"), SERVER_OPTIONS)))
        # The order of a set of strings would otherwise differ from one process to the next.
        patch.setenv("PYTHONHASHSEED", "0")
        patch.setenv("POLARS_MAX_THREADS", "1")
        Path(folder).chmod(0o755)
        pool = ProcessPoolExecutor(STAGES, spawning, stage.prepare, (servers, Path(folder)))
        yield pool
        pool.shutdown(cancel_futures=True)


def played(stages, plot):
    """Each story's number, steps and outcome, in order, until enough faults have fired."""
    playing, fired, faults = deque(), 0, PLOTS[plot].faults_in_a_story
    numbers = iter([int(ONLY_STORY)]) if ONLY_STORY else count()
    while fired < WANTED:
        while len(playing) < 2 * STAGES and fired + len(playing) * faults < WANTED:
            if (number := next(numbers, None)) is None:
                break
            steps = PLOTS[plot].draw(f"{SEED}/{number}", faults, every_kind=number == 0)
            playing.append(
                (number, steps, stages.submit(stage.play, plot, f"{SEED}/{number}", steps, SABOTAGE, bool(ONLY_STORY)))
            )
        if not playing:
            return
        number, steps, future = playing.popleft()
        outcome = future.result()
        fired += outcome.fired.total()
        yield number, steps, outcome


def failure_report(stages, plot, number, steps, outcome):
    if not ONLY_STORY:
        _, outcome = stages.submit(
            stage.shorten, plot, f"{SEED}/{number}", steps, outcome, SABOTAGE, SHORTEN_SECONDS
        ).result()
    replay = f"GRIDWIRE_TEST_SEED={SEED} GRIDWIRE_TEST_STORY={number} pytest -n0 tests/simulation -k {plot}"
    return "\n".join([*outcome.told, "", outcome.violation, f"To replay the whole story, with its logs: {replay}"])


def tally(plot, total):
    rows = [f"{kind:<28}{total.fired[kind]:>7,}{total.mattered[kind]:>10,}" for kind in PLOTS[plot].faults]
    in_all = f"{'in all':<28}{total.fired.total():>7,}{total.mattered.total():>10,}"
    ended = f"{total.endings['true']} games ended true and available, and {total.endings['explained']} said why not"
    return "\n".join(["", f"{f'{plot}, seed {SEED}':<28}{'fired':>7}{'mattered':>10}", *rows, in_all, ended])


@pytest.mark.timeout(0)
@pytest.mark.parametrize("plot", PLOTS)
def test_no_fault_breaks_a_promise_and_the_truth_is_reached_once_they_stop(stages, capsys, plot):
    if SABOTAGE not in PLOTS[plot].guards and any(SABOTAGE in other.guards for other in PLOTS.values()):
        pytest.skip("that guard is another story's")
    total = Outcome()
    for number, steps, outcome in played(stages, plot):
        if outcome.violation:
            pytest.fail(failure_report(stages, plot, number, steps, outcome), pytrace=False)
        total.fired += outcome.fired
        total.mattered += outcome.mattered
        total.endings += outcome.endings

    with capsys.disabled():
        print(tally(plot, total))
    assert total.mattered.total() > total.fired.total() / 4
    assert total.endings["true"] > total.endings["explained"]


def test_a_story_replays_exactly_in_another_process_and_another_seed_does_not(stages):
    faults = [Step(kind, seed) for seed, kind in enumerate(("publishers_race", "crash", "espn_flaps", "lost_tail"))]
    steps = [Step("kickoff", 0, 2025, 1), *faults, Step("the next morning", 0, 2025, 1), *faults]

    plays = [stages.submit(stage.play, "nfl", seed, steps, recovers=False) for seed in ("a", "a", "b")]

    first, again, other = (play.result() for play in plays)
    assert (first.violation, first.fired.total()) == (None, 8)
    assert first.fingerprint == again.fingerprint != other.fingerprint


def test_a_failure_is_shortened_to_the_steps_that_cause_it(stages):
    steps = [
        Step("duplicated_send", 1),
        Step("kickoff", 0, 2025, 1),
        *(Step("delayed_send", seed) for seed in range(20)),
    ]
    failed = stages.submit(stage.play, "nfl", "a", steps, "fence").result()

    shortest, outcome = stages.submit(stage.shorten, "nfl", "a", steps, failed, "fence", 120).result()

    assert outcome.violation.startswith("live row in the stable world")
    assert len(shortest) < failed.steps_taken
