"""Where plays around a quarter's end are blank, misplaced or missing, the points by quarter are true or unknown."""

import random
from collections import Counter
from itertools import product

from gridwire_ingest_games.lane import GamesLane
from gridwire_nfl import periods
from gridwire_nfl.checks import failed_checks
from gridwire_schemas import topics
from tests.support.data import needs_real_data
from tests.support.excerpts import excerpt, first_weeks
from tests.support.verdicts import judged

pytestmark = needs_real_data

SCORES = ("total_away_score", "total_home_score")
REACHES = (0, 1, 2, 3, 4, 6, 10, 30)


def garbled(game, chance):
    plays = game.plays
    edge = chance.choice([at for at in range(1, len(plays)) if plays[at].qtr != plays[at - 1].qtr])
    start, end = max(edge - chance.choice(REACHES), 0), edge + chance.choice(REACHES)
    changes = (
        {"qtr": None},
        {"qtr": plays[edge - 1].qtr},
        {"qtr": plays[edge].qtr},
        {"total_home_score": None},
        {"total_home_score": None, "total_away_score": None},
        None,
    )
    change = chance.choice(changes)
    middle = [play.model_copy(update=change) for play in plays[start:end]] if change else []
    return game.model_copy(update={"plays": [*plays[:start], *middle, *plays[end:]]})


async def test_points_by_quarter_are_true_or_unknown(running):
    await running.release(first_weeks())
    games = sorted(await running.events(topics.GAMES), key=lambda game: game.game_id)
    assert all(game.away.periods and game.home.periods for game in games)
    chance, outcomes = random.Random(1), Counter()

    for game in games * 40:
        lie = garbled(game, chance)
        away, home, _ = periods.with_periods(lie, game.overtime)
        if (away.periods, home.periods) == (game.away.periods, game.home.periods):
            outcomes["true"] += 1
        else:
            assert away.periods == home.periods == [] or failed_checks(lie, plays_expected=True), game.game_id
            outcomes["withheld"] += 1

    assert outcomes["true"] > outcomes["withheld"] > 0


async def test_one_wrong_running_score_at_a_quarters_end_moves_no_points(running):
    await running.release(first_weeks())
    outcomes = Counter()

    for game in await running.events(topics.GAMES):
        plays = game.plays
        edges = [at for at in range(1, len(plays)) if plays[at].qtr != plays[at - 1].qtr]
        for edge, offset, column, error in product(edges, range(-3, 2), SCORES, (-1, 1, 7)):
            play = plays[edge + offset]
            wrong = play.model_copy(update={column: max(getattr(play, column) + error, 0)})
            lie = game.model_copy(update={"plays": [wrong if one is play else one for one in plays]})
            away, home, _ = periods.with_periods(lie, game.overtime)
            is_true = (away.periods, home.periods) == (game.away.periods, game.home.periods)
            outcomes["true" if is_true else "wrong" if away.periods else "unknown"] += 1

    assert list(outcomes) == ["true"], outcomes


async def test_the_next_run_takes_back_quarters_that_an_older_mapping_got_wrong(observing, monkeypatch):
    game_id = "2025_01_BAL_BUF"
    tables = excerpt(game_id)
    for play in tables.rows["plays"][-2:]:
        play["qtr"] = ""
    with monkeypatch.context() as older:
        older.setattr(GamesLane, "mapping_version", 5)
        older.setattr(periods, "_doubt_about_periods", lambda *_: None)
        await observing.release(tables)
    before = await observing.game(game_id)
    assert sum(before["home"]["periods"]) < before["home"]["score"]

    await observing.refresh()

    after = (await observing.events(topics.GAMES, game_id))[-1]
    assert (after.away.periods, after.home.periods, after.revision) == ([], [], 2)
    (correction,) = await observing.events(topics.CORRECTIONS)
    assert correction.cause == "mapping"
    assert (await judged(observing))[game_id] == ("available",)
