import random

import pytest

from gridwire_publisher.right_of_way import BURST_GAP_SECONDS, LONGEST_BURST_SECONDS, RightOfWay

TICK = 0.01


def waits_at_each_tick(snapshot_ticks, ticks):
    now, waits = [0.0], []
    way = RightOfWay(lambda: now[0])
    for tick in range(ticks):
        now[0] = tick * TICK
        if tick in snapshot_ticks:
            way.claim()
        waits.append(way.seconds_to_wait() > 0)
    return waits


def test_units_wait_through_each_burst_and_no_longer():
    burst = range(0, 60, 4)
    waits = waits_at_each_tick({poll + tick for poll in (10, 210) for tick in burst}, 400)
    after = burst[-1] + round(BURST_GAP_SECONDS / TICK) + 1

    assert not any(waits[:10])
    for poll in (10, 210):
        assert all(waits[poll : poll + burst[-1] + 1])
        assert not any(waits[poll + after : poll + 190])


@pytest.mark.parametrize("seed", range(5))
def test_snapshots_that_never_pause_leave_units_half_the_time(seed):
    draw, ticks = random.Random(seed), round(20 * LONGEST_BURST_SECONDS / TICK)
    waits = waits_at_each_tick({tick + draw.randrange(5) for tick in range(0, ticks, 5)}, ticks)

    assert 0.45 < sum(waits) / ticks < 0.55
