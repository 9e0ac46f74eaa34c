"""One game's decisions, poll by poll, on a clock that the test moves."""

from datetime import timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.feeds.failures import Unreachable
from gridwire_live_status.follower import Followed
from gridwire_live_status.progress import READINGS_TO_INSIST
from gridwire_live_status.timers import Stamps, Timekeeper
from gridwire_local.simulator import espn
from gridwire_local.simulator.league import League
from gridwire_nfl.espn.scoreboard import decode_event
from gridwire_nfl.espn.summary import decode_summary
from gridwire_schemas.live import LiveConfirmed, LiveSnapshot
from tests.support.live import FINAL, competition, with_status

MATCH = League(teams=2, weeks=1).matches[0]
SCORE = next(at for at, snap in enumerate(MATCH.snaps, 1) if snap.points >= 6 and at > 5)
DOWN = object()


def after(plays):
    return espn.summary(MATCH, plays)


class Lane:
    """Polls every 15 seconds, and keeps what a reader would see."""

    def __init__(self):
        self.seconds, self.clock_error = 0, timedelta(0)
        self.time = Timekeeper(lambda: self.true_time + self.clock_error, lambda: self.seconds)
        self.game = Followed(decode_event(espn.scoreboard_event(after(None))))
        self.snapshots, self.fresh_until = [], None

    @property
    def true_time(self):
        return MATCH.kickoff + timedelta(seconds=self.seconds)

    @property
    def stale(self):
        return not self.snapshots[-1].complete and self.fresh_until <= self.true_time

    def poll(self, scoreboard, summary=None, times=1):
        for _ in range(times):
            self.seconds += 15
            now = self.time.now()
            if self.game.on_scoreboard:
                self.game.see(decode_event(espn.scoreboard_event(scoreboard)), now)
            if self.game.wants_summary(now) and summary is DOWN:
                self.game.miss_summary(Unreachable("down"), now)
            elif self.game.wants_summary(now):
                self.game.see_summary(decode_summary(summary or scoreboard), now)
            if event := self.game.news(now, timedelta(seconds=62)):
                self.game.sent(event, now)
                self.fresh_until = event.fresh_until
                self.snapshots += [event] * isinstance(event, LiveSnapshot)
        return event


@pytest.fixture
def lane():
    return Lane()


@pytest.mark.parametrize("lead", [0, 1, 4], ids=lambda lead: f"summary {lead} plays later")
def test_an_ordinary_game_is_never_stale_and_ends_complete(lane, lead):
    for plays in range(0, len(MATCH.snaps) + 8, 4):
        lane.poll(after(plays), after(plays + lead))
        assert not lane.stale

    assert lane.snapshots[-1].complete


@pytest.mark.parametrize("summary", [DOWN, after(100)], ids=["failing", "cached"])
def test_a_final_over_an_old_box_is_stale_until_its_box_comes_however_late(lane, summary):
    lane.poll(after(100))

    for polls in (1, 300):
        lane.poll(after(FINAL), summary, times=polls)
        assert (lane.snapshots[-1].state.status, lane.stale) == ("final", True)

    lane.poll(after(FINAL), times=21)
    assert lane.snapshots[-1].complete


@pytest.mark.parametrize("part", ["boxscore", "drives"])
@pytest.mark.parametrize("plays", [SCORE, FINAL])
def test_a_summary_whose_parts_lag_its_own_score_is_stale(lane, part, plays):
    lane.poll(after(SCORE - 1))

    lane.poll(after(plays) | {part: after(SCORE - 1)[part]})

    assert lane.stale


def test_a_box_that_lags_the_scoreboards_score_is_stale_at_once(lane):
    lane.poll(after(SCORE - 1))

    lane.poll(after(SCORE), after(SCORE - 1))
    assert lane.stale

    lane.poll(after(SCORE))
    assert not lane.stale


@pytest.mark.parametrize("stuck", ["scoreboard", "summary"])
@pytest.mark.parametrize("step", [3, 40], ids=lambda step: f"{step} game seconds a poll")
def test_one_endpoint_stuck_while_the_other_moves_on_is_stale(lane, stuck, step):
    def at_clock(seconds):
        summary = after(1)
        competition(summary)["status"]["displayClock"] = f"{seconds // 60}:{seconds % 60:02}"
        return summary

    for poll in range(12):
        bodies = {"scoreboard": at_clock(800 - poll * step), "summary": at_clock(800 - poll * step)}
        lane.poll(**bodies | {stuck: at_clock(800)})

    assert lane.stale


def test_a_delayed_game_and_a_late_start_are_confirmed(lane):
    assert isinstance(lane.poll(after(None), times=60), LiveConfirmed)

    lane.poll(with_status(after(0), "DELAYED"), after(None), times=60)

    assert (lane.snapshots[-1].state.status, lane.stale) == ("delayed", False)


def test_a_scoreboard_stuck_before_kickoff_is_not_confirmed(lane):
    assert lane.poll(after(None), after(30), times=60) is None
    assert lane.stale


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        (after(90), after(20)),
        (after(1), after(None)),
        (after(FINAL), after(len(MATCH.snaps) - 1)),
        (after(90), after(90) | {"boxscore": {}}),
        (after(90), after(90) | {"drives": after(70)["drives"]}),
    ],
    ids=["earlier quarter", "scheduled again", "final taken back", "empty box", "far fewer plays"],
)
def test_an_older_body_replaces_nothing_until_espn_insists(lane, newer, older):
    def shown(snapshot):
        return snapshot.state.status, snapshot.state.home_periods, snapshot.players, snapshot.plays

    for _ in range(2):
        lane.poll(newer)
        lane.poll(older, times=READINGS_TO_INSIST - 1)
    assert all(shown(snapshot) == shown(lane.snapshots[0]) for snapshot in lane.snapshots)

    lane.poll(older)

    assert shown(lane.snapshots[-1]) != shown(lane.snapshots[0])


def test_an_unknown_status_does_not_open_the_way_back(lane):
    lane.poll(after(90))
    lane.poll(with_status(after(90), "NEW_WORD"))

    lane.poll(after(20))

    assert len(lane.snapshots[-1].plays) == 90


def test_an_overturned_touchdown_is_taken_back_at_once(lane):
    lane.poll(after(SCORE))

    event = lane.poll(after(SCORE - 1))

    before = MATCH.snaps[SCORE - 1].before
    assert (event.state.away_score, event.state.home_score) == (before.away_score, before.home_score)
    assert (len(event.plays), lane.stale) == (SCORE - 1, False)


@pytest.mark.parametrize("plays", [30, FINAL])
def test_a_quiet_game_is_sent_again_now_and_then(lane, plays):
    lane.poll(after(plays), times=20)

    assert len(lane.snapshots) == 3


def test_a_clock_that_leaps_a_day_trips_no_timer(lane):
    lane.poll(after(30))
    lane.game.on_scoreboard = False
    lane.poll(None, DOWN)

    lane.clock_error = timedelta(days=1)
    lane.poll(None, DOWN)

    assert not lane.game.finished(lane.time.now())


def test_a_final_that_has_left_the_scoreboard_gets_its_last_look_and_is_then_let_go(lane):
    lane.poll(after(30))
    lane.game.on_scoreboard = False
    lane.poll(after(FINAL))
    edited = after(FINAL)
    edited["drives"]["previous"][0]["plays"][0]["text"] = "Edited."

    for _ in range(50):
        if not lane.game.finished(lane.time.now()):
            lane.poll(edited)

    assert lane.game.finished(lane.time.now())
    assert lane.snapshots[-1].plays[0].description == "Edited."


def test_a_stamp_stays_above_one_given_before_a_leap(lane):
    stamps, errors = Stamps(), [timedelta(minutes=2), timedelta(days=1), timedelta(days=1), timedelta(0)]

    dates = [stamps.next(MATCH.kickoff + error) for error in errors]

    assert dates[0] < dates[3] < MATCH.kickoff + CLOCK_TOLERANCE


@given(st.lists(st.sampled_from([0, 120, -120, 290, 400, 86400, -86400]), max_size=8))
def test_every_jump_of_the_clock_sends_a_snapshot_that_never_steps_back_by_a_little(errors):
    lane, summary = Lane(), after(2)
    lane.poll(summary)

    for before, error in pairwise([0, *errors, 0]):
        lane.clock_error = timedelta(seconds=error)
        assert isinstance(lane.poll(summary), LiveSnapshot) or error == before

    steps = [later.observed_at - earlier.observed_at for earlier, later in pairwise(lane.snapshots)]
    assert all(step > timedelta(0) or step < -CLOCK_TOLERANCE for step in steps)
    assert lane.fresh_until == lane.true_time + timedelta(seconds=62)
