from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_local.simulator import espn
from gridwire_local.simulator.league import League
from gridwire_nfl.happenings import happenings
from gridwire_publisher.rules.moments import Told, of_live_game, of_result
from gridwire_schemas.games import Status
from tests.support.live import FINAL, with_home_score, with_status
from tests.support.moments import live_game

NOW = datetime(2025, 9, 8, tzinfo=UTC)
MATCH = League(teams=4, weeks=1).matches[0]
SCORED = next(at + 1 for at, snap in enumerate(MATCH.snaps) if snap.points >= 6)
POLL = timedelta(seconds=15)


class Follower:
    def __init__(self):
        self.told, self.game, self.all = Told(), None, []

    def see(self, game, unseen_for=POLL):
        game = live_game(game) if isinstance(game, dict) else game
        return self._take(of_live_game(self.told, self.game, game, unseen_for, NOW))

    def swap(self, game):
        before = game.model_copy(update={"basis": "schedule"})
        return self._take(of_result(self.told, before, game.model_copy(update={"basis": "official"}), None, NOW))

    def _take(self, telling):
        self.told, self.game = Told.model_validate_json(telling.told.model_dump_json()), telling.game
        self.all += telling.moments
        return [(one.kind, one.retracted_kind) if one.retracts else one.kind for one in telling.moments]

    def standing(self):
        retracted = {one.retracts for one in self.all}
        return [one for one in self.all if not one.retracts and one.moment_id not in retracted]


def at(plays, miscalled=False):
    return live_game(espn.summary(MATCH, plays, miscalled))


def after(plays):
    follower = Follower()
    follower.see(at(plays))
    return follower


def with_plays(game, change):
    return game.model_copy(update={"plays": [new for play in game.plays if (new := change(play))]})


def edited(game, number, **fields):
    return with_plays(game, lambda play: play.model_copy(update=fields) if play.sequence == number else play)


def without(game, number):
    return with_plays(game, lambda play: play.sequence != number and play)


def test_an_edit_or_a_new_id_for_a_play_announces_nothing():
    follower = after(SCORED)

    assert follower.see(edited(at(SCORED + 1), SCORED, description="In other words", total_home_score=8)) == []
    assert follower.see(edited(at(SCORED + 1), SCORED, play_id=9999)) == []
    assert follower.see(at(SCORED + 2)) == []
    assert "retraction" not in {one.kind for one in follower.all}


def test_an_overturned_touchdown_is_retracted_and_a_cached_body_does_not_bring_it_back():
    follower = after(MATCH.close_call - 1)

    assert follower.see(at(MATCH.close_call, miscalled=True)) == ["touchdown"]
    assert follower.see(at(MATCH.close_call)) == [("retraction", "touchdown")]
    assert follower.see(at(MATCH.close_call, miscalled=True)) == []
    touchdown, retraction = follower.all[-2:]
    assert (retraction.retracts, retraction.team) == (touchdown.moment_id, touchdown.team)
    assert retraction.away_score + retraction.home_score == touchdown.away_score + touchdown.home_score - 6


def test_a_touchdown_that_is_struck_from_the_list_is_retracted_once_the_game_goes_on_without_its_points():
    run = next(place + 1 for place, snap in enumerate(MATCH.snaps) if snap.kind == "run" and place)
    follower = after(run - 1)
    follower.see(at(run, miscalled=True))

    assert follower.see(at(run - 1)) == []
    assert follower.see(without(at(run + 1), run)) == [("retraction", "touchdown")]


def test_a_hole_in_the_plays_retracts_no_score_that_the_scoreboard_has():
    follower = after(FINAL)

    assert follower.see(without(at(FINAL), SCORED)) == []
    assert follower.see(with_plays(at(FINAL), lambda _: None)) == []
    assert follower.swap(with_plays(at(FINAL), lambda _: None)) == ["official"]


def test_a_blank_flag_in_the_official_plays_retracts_nothing():
    blank = dict.fromkeys(("touchdown", "scoring", "interception", "fumble_lost"))

    assert after(FINAL).swap(with_plays(at(FINAL), lambda play: play.model_copy(update=blank))) == ["official"]


def test_a_touchdown_that_is_given_back_has_a_new_id():
    follower = after(SCORED)
    follower.see(edited(at(SCORED), SCORED, scoring=False, touchdown=False))

    assert follower.see(at(SCORED + 1)) == ["touchdown"]
    assert len({one.moment_id for one in follower.all}) == len(follower.all)


def test_a_final_is_retracted_when_its_score_changes_or_the_game_goes_on():
    follower = after(FINAL)

    assert follower.see(with_home_score(espn.summary(MATCH, FINAL), "99")) == [("retraction", "final"), "final"]
    assert follower.see(with_status(espn.summary(MATCH, FINAL), "NEW_WORD")) == []
    assert follower.see(at(len(MATCH.snaps) - 1)) == [("retraction", "final")]


def test_an_official_score_that_is_not_espns_retracts_its_final():
    follower = Follower()
    follower.see(with_home_score(espn.summary(MATCH, FINAL), "99"))

    assert follower.swap(at(FINAL)) == [("retraction", "final"), "final", "official"]
    assert [one.basis for one in follower.all[-3:]] == ["live", "official", "official"]


@pytest.mark.parametrize(("status", "retracted"), [(Status.POSTPONED, False), (Status.SCHEDULED, True)])
def test_a_game_that_is_broken_off_keeps_its_plays_and_one_that_never_began_does_not(status, retracted):
    follower = after(SCORED)

    follower.see(live_game(espn.summary(MATCH)).model_copy(update={"status": status}))

    assert (follower.standing() == []) == retracted


@pytest.mark.parametrize(
    ("plays", "unseen_for", "late"),
    [(1, None, False), (SCORED, None, True), (SCORED, POLL, False), (5, timedelta(3), False), (90, timedelta(3), True)],
)
def test_what_was_past_at_first_sight_is_late(plays, unseen_for, late):
    follower = Follower()

    follower.see(at(plays), unseen_for)

    assert {one.late for one in follower.all} == {late}


def test_a_game_that_was_under_way_before_there_were_moments_pushes_none_of_its_past():
    assert {one.late for one in of_live_game(Told(), at(89), at(90), POLL, NOW).moments} == {True}


def test_a_result_that_is_only_caught_up_with_has_no_moments():
    result = at(FINAL).model_copy(update={"basis": "official", "as_of": NOW + timedelta(days=60), "settled": True})

    assert of_result(Told(), live_game(espn.summary(MATCH)), result, None, NOW).moments == []


def test_outside_text_is_one_short_printable_line():
    follower = Follower()

    follower.see(edited(at(SCORED), SCORED, description="a\r\nb\x1b[31m\u202e" + "x" * 5000))

    text = follower.all[-1].text
    assert (text.isprintable(), len(text)) == (True, 400)


@given(st.lists(st.tuples(st.integers(1, len(MATCH.snaps)), st.booleans()), max_size=6))
def test_whatever_is_seen_in_whatever_order_what_stands_at_the_end_is_the_game(sightings):
    follower = Follower()
    for plays, miscalled in sightings:
        follower.see(at(MATCH.close_call, miscalled=True) if miscalled else at(plays))

    follower.see(at(FINAL))

    ids = [one.moment_id for one in follower.all]
    assert Counter((one.kind, one.play_id) for one in follower.standing()) == Counter(
        (one.kind, one.play_id) for one in happenings(at(FINAL))
    )
    assert len(set(ids)) == len(ids)
    assert all(one.retracts in ids[:place] for place, one in enumerate(follower.all) if one.retracts)
    assert [one.sequence for one in follower.all] == list(range(1, len(ids) + 1))
