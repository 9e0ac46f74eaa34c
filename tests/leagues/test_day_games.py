"""What the live lane believes of a game that is listed by the day."""

from datetime import UTC, datetime, timedelta

import pytest

from gridwire_core.feeds.days import Box
from gridwire_live_status.day_games import DayGame
from gridwire_live_status.progress import READINGS_TO_INSIST
from gridwire_nba.league import NBA
from gridwire_schemas.live import LiveConfirmed

NOW = datetime(2025, 11, 4, 1, tzinfo=UTC)
FRESH = NOW + timedelta(minutes=1)
State = NBA.shapes.snapshot.model_fields["state"].annotation


def state(status, *quarters, **more):
    fixture = {"game_id": "1", "season": 2026, "game_type": "REG", "gameday": NOW.date(), "status_token": status}
    scores = {f"{side}_{name}": value for side in ("away", "home") for name, value in scored(quarters).items()}
    return State(**{**fixture, "away_team": "BOS", "home_team": "MIA", "status": status, **scores, **more})


def scored(quarters):
    return {"score": sum(quarters), "periods": quarters} if quarters else {}


def box(of, lags=False):
    return Box(of, NBA.shapes.parts(), lags_its_score=lags)


@pytest.mark.parametrize("older", [state("scheduled"), state("in_progress", 20), state("in_progress", 20, 9, 9, 9)])
def test_a_board_that_goes_backwards_is_believed_only_once_it_insists(older):
    game = DayGame(NBA, final := state("final", 20, 9, 9, 11))
    assert not game.believes(older)
    assert game.believes(final)

    assert [game.believes(older) for _ in range(READINGS_TO_INSIST)] == [False] * (READINGS_TO_INSIST - 1) + [True]


def test_a_review_may_lower_the_score():
    assert DayGame(NBA, state("in_progress", 20, 9)).believes(state("in_progress", 20, 6))


def test_a_box_cannot_end_a_game():
    game = DayGame(NBA, state("in_progress", 20, 9, 9, 9))

    sent = game.event(box(state("final", 20, 9, 9, 11)), NOW, FRESH)

    assert (sent.state.status, sent.complete) == ("in_progress", False)


@pytest.mark.parametrize(
    "read", [None, box(state("in_progress", 20)), box(state("in_progress", 20, 9, home_team="LAL"))]
)
def test_a_box_that_is_missing_behind_or_another_games_is_never_called_fresh(read):
    game = DayGame(NBA, state("in_progress", 20, 9))

    sent = game.event(read, NOW, FRESH)

    assert (sent.fresh_until, sent.state.home_score) == (NOW, 29)
    assert game.event(read, NOW, FRESH) is None


def test_a_final_is_followed_until_its_box_has_caught_up():
    game = DayGame(NBA, final := state("final", 20, 9, 9, 11))

    assert (game.event(box(final, lags=True), NOW, FRESH).complete, game.needs_a_box) == (False, True)
    assert (game.event(box(final), NOW, FRESH).complete, game.needs_a_box) == (True, False)
    assert game.believes(state("final", 20, 9, 9, 12))
    assert game.needs_a_box


def test_what_is_unchanged_is_only_confirmed_unless_it_may_not_have_arrived():
    game = DayGame(NBA, now := state("in_progress", 20))
    first = game.event(box(now), NOW, FRESH)

    assert game.event(box(now), FRESH, FRESH) == LiveConfirmed(matchup="1", observed_at=NOW, fresh_until=FRESH)
    game.forget_what_was_sent()
    assert game.event(box(now), NOW, FRESH) == first
