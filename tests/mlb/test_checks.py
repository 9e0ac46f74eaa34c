"""Each check can fail, and no game that baseball allows fails one."""

import pytest

from gridwire_local.simulator.feeds import Feeds
from gridwire_local.simulator.mlb import MlbDay, MlbLeague
from gridwire_mlb.league import MLB
from gridwire_schemas.units import LeftOut
from tests.mlb.support import START, box, game_of, plays, stats


@pytest.fixture
def mlb():
    return MlbLeague(Feeds("unserved"))


def add(values, name, more=1):
    values[name] += more


def linescore(feed):
    return feed["liveData"]["linescore"]


def codes(checks):
    return {check.code for check in checks}


@pytest.mark.parametrize("ending", ["nine", "extra", "rain", "tie"])
def test_every_way_of_ending_passes_before_and_after_a_correction(mlb, ending):
    for _ in range(8):
        game = mlb.add(START, ending=ending)
        game.finish()
        before = game_of(mlb.feed(game))
        game.correct()
        after = game_of(mlb.feed(game))
        for one in (before, after):
            assert (MLB.failed_checks(one, True, ()), MLB.warnings(one)) == ([], [])
        assert (after.overtime, MLB.divergences(before, after)) == (ending == "extra", [])
        assert after.away.stats.hits + after.home.stats.hits == before.away.stats.hits + before.home.stats.hits + 1


@pytest.mark.parametrize(
    ("code", "spoil"),
    [
        ("points", lambda feed: add(linescore(feed)["innings"][0]["away"], "runs")),
        ("points", lambda feed: add(stats(feed), "runs")),
        ("points", lambda feed: add(stats(feed, "pitching"), "runs")),
        ("allowed", lambda feed: add(stats(feed, "pitching"), "strikeOuts")),
        ("allowed", lambda feed: add(stats(feed, "pitching"), "battersFaced")),
        ("team_totals", lambda feed: add(box(feed)["teamStats"]["batting"], "hits")),
        ("runners", lambda feed: add(stats(feed, "pitching"), "outs")),
        ("impossible_line", lambda feed: add(stats(feed, "pitching"), "earnedRuns", 20)),
        ("blank_stats", lambda feed: stats(feed).pop("hits")),
        ("missing_lines", lambda feed: box(feed).pop("pitchers")),
        ("missing_lines", lambda feed: box(feed).pop("batters")),
        ("missing_team_line", lambda feed: box(feed).pop("teamStats")),
        ("missing_plays", lambda feed: plays(feed).clear()),
        ("plays", lambda feed: plays(feed).pop(5)),
        ("plays", lambda feed: plays(feed).pop()),
        ("plays", lambda feed: plays(feed)[-1]["about"].update(isComplete=False)),
        ("plays_score", lambda feed: add(plays(feed)[-1]["result"], "homeScore")),
    ],
)
def test_a_contradiction_fails_its_check(mlb, final, code, spoil):
    final.alter_feed = spoil
    assert code in codes(MLB.failed_checks(game_of(mlb.feed(final)), True, ()))


def test_a_row_that_was_left_out_holds_the_game(mlb, final):
    assert codes(MLB.failed_checks(game_of(mlb.feed(final)), True, [LeftOut(part="plays", detail="?")])) == {"left_out"}


def test_a_postseason_game_cannot_be_tied(mlb):
    game = mlb.add(START, ending="tie", game_type="W")
    game.finish()
    assert codes(MLB.failed_checks(game_of(mlb.feed(game)), True, ())) == {"points"}


def test_a_game_that_is_called_in_mid_inning_is_only_warned_of(mlb):
    game = mlb.add(START, ending="rain")
    game.finish()
    feed = mlb.feed(game)
    add(linescore(feed)["teams"]["home"], "leftOnBase", -1)
    plays(feed)[-1]["about"]["isComplete"] = False
    assert (MLB.failed_checks(game_of(feed), True, ()), codes(MLB.warnings(game_of(feed)))) == ([], {"runners"})


def test_the_handover_notices_another_game(mlb, final):
    other = mlb.add(START)
    other.finish()
    assert codes(MLB.divergences(game_of(mlb.feed(other), "live"), game_of(mlb.feed(final)))) == {"plays", "lines"}


def test_what_has_happened_is_never_told_otherwise_later(mlb):
    game, told = mlb.add(START, ending="extra"), []
    for turns in range(len(game.turns) + 1):
        game.show(turns)
        now = MLB.happenings(game_of(mlb.feed(game), "live"))
        assert now[: len(told)] == told
        told = now
    game.finish()
    *earlier, last = MLB.happenings(game_of(mlb.feed(game)))
    assert (earlier, len(told), last.kind) == (told, game.turns[-1].inning, "final")


def test_the_demos_day_ends_with_every_game_whole():
    day = MlbDay(Feeds("unserved"), START)
    news = [line for step in range(40) for line in day.advance(step / 20)]
    assert (day.over, len(news), day.postponed_game.code) == (True, 7, "DR")
    played = [game_of(day.league.feed(game)) for game in day.league.games.values() if game is not day.postponed_game]
    assert {(game.status, *MLB.failed_checks(game, True, ())) for game in played} == {("final",)}
