"""MLB from its upstream to the database and its verdicts."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from gridwire_core.kafka.bus import connected
from gridwire_core.releases.runs import Runner
from gridwire_core.service import Runtime
from gridwire_local.simulator.feeds import Reply
from gridwire_mlb.feeds import FEEDS
from gridwire_mlb.seasons import day_of
from gridwire_schemas import topics
from tests.mlb.support import DAY, FINALS, HOUR, MLB_DATA, POLLS, START, asked, box, plays, stats
from tests.support.data import capture, needs_real_data
from tests.support.leagues import league_world, states_of
from tests.support.waiting import eventually

SIDES = ("away", "home")


@pytest.fixture
async def world(servers, upstream, tmp_path, mlb):
    async with league_world(servers, upstream, tmp_path, "mlb", **mlb.settings) as made:
        yield made


async def refresh(world, seasons="2025", **values):
    return await world.refresh(league="mlb", mlb_seasons=seasons, **values)


async def column(world, names, table="games"):
    return {key: tuple(rest) for key, *rest in await world.sql(f"select game_id, {names} from mlb.{table}")}


def row_of(feed):
    """The schedule's row for a feed."""
    data, linescore = feed["gameData"], feed["liveData"]["linescore"]
    return {
        "gamePk": feed["gamePk"],
        "gameType": data["game"]["type"],
        "season": data["game"]["season"],
        "gameNumber": data["game"]["gameNumber"],
        "gameDate": data["datetime"]["dateTime"],
        "officialDate": data["datetime"]["officialDate"],
        "status": data["status"],
        "teams": {side: {"team": data["teams"][side], "score": linescore["teams"][side]["runs"]} for side in SIDES},
    }


def feed_of(row):
    """A feed with no box score, for a game of which only the schedule was captured."""
    game = {"pk": row["gamePk"], "type": row["gameType"], "season": row["season"], "gameNumber": row["gameNumber"]}
    when = {"dateTime": row["gameDate"], "officialDate": row["officialDate"]}
    teams = {side: row["teams"][side]["team"] for side in SIDES}
    data = {"game": game, "datetime": when, "status": row["status"], "teams": teams}
    return {"gameData": data, "liveData": {"linescore": row["linescore"]}}


def as_schedule(rows):
    return json.dumps({"dates": [{"date": row["officialDate"], "games": [row]} for row in rows]})


async def assert_equals_its_feed(world, game_id, feed):
    linescore = feed["liveData"]["linescore"]
    innings = [[inning[side]["runs"] for inning in linescore["innings"] if "runs" in inning[side]] for side in SIDES]
    result = (
        "select away_score, home_score, away_periods, home_periods, failed_checks from mlb.games where game_id = $1"
    )
    assert await world.sql(result, game_id) == [(*(linescore["teams"][side]["runs"] for side in SIDES), *innings, [])]
    players = [player for side in SIDES for player in box(feed, side)["players"].values()]
    for role, ours, theirs in (
        ("batting", "at_bats, hits, rbi, walks, stolen_bases", ("atBats", "hits", "rbi", "baseOnBalls", "stolenBases")),
        ("pitching", "outs, earned_runs, strikeouts, saves", ("outs", "earnedRuns", "strikeOuts", "saves")),
    ):
        lines = [(str(one["person"]["id"]), *map(its.get, theirs)) for one in players if (its := one["stats"][role])]
        stored = await world.sql(f"select player_id, {ours} from mlb.{role}_lines where game_id = $1", game_id)
        assert sorted(stored) == sorted(lines)
    told = await world.sql("select event from mlb.plays where game_id = $1 order by sequence", game_id)
    assert told == [(play["result"]["eventType"],) for play in plays(feed)]


@needs_real_data
async def test_the_real_finals_equal_their_feeds_and_are_available_once_a_schedule_lists_them(world, tmp_path):
    feeds = {path.name.partition(".")[0]: capture(path) for path in FINALS}
    seasons = [capture(MLB_DATA / f"schedule/season_{year}.json.gz") for year in (2024, 2025)]
    rows = [row for season in seasons for day in season["dates"] for row in day["games"] if str(row["gamePk"]) in feeds]
    listed = {str(row["gamePk"]) for row in rows}
    (folder := tmp_path / "saved").mkdir()
    for path in FINALS:
        (folder / path.name).symlink_to(path)
    (folder / "captured.json").write_text(as_schedule(rows))
    now = datetime.now(UTC)

    await refresh(world, "2023-2026", mlb_folder=folder, as_of=now - HOUR)
    for game_id, feed in feeds.items():
        await assert_equals_its_feed(world, game_id, feed)
    states = await states_of(world, "mlb")
    assert ({game_id for game_id in states if states[game_id] == "available"}, len(listed)) == (listed, 19)

    (folder / "others.json").write_text(as_schedule(row_of(feeds[game_id]) for game_id in feeds.keys() - listed))
    await refresh(world, "2023-2026", mlb_folder=folder, as_of=now)
    assert await states_of(world, "mlb") == dict.fromkeys(feeds, "available")
    assert set((await column(world, "revision, settled")).values()) == {(1, True)}

    kinds = [feed["gameData"]["game"]["type"] for feed in feeds.values()]
    assert await world.sql("select sum(wins), sum(losses) from mlb.standings", login="reader") == [
        (kinds.count("R"),) * 2
    ]
    starts = await world.value("select sum(games_started) from mlb.pitching_totals", login="reader")
    assert (starts, kinds.count("S")) == (2 * 38, 1)


@needs_real_data
async def test_the_real_polls_play_through(world, upstream):
    clock, seen, reads = [datetime.strptime(POLLS[0].name[:16], "%Y%m%dT%H%M%S%z")], {}, {}
    settings, games = world.settings().of_league("mlb"), FEEDS.official["games"]
    runtime = Runtime(settings, lambda: clock[0])
    async with connected(settings) as bus, games.open_source(runtime, None) as source:
        runner = Runner(games.lane, source, bus, runtime.stamper)
        for path in POLLS:
            poll, name = capture(path), path.name[4:13]
            clock[0] = datetime.strptime(path.name[:16], "%Y%m%dT%H%M%S%z")
            upstream.overrides["v1/schedule"] = Reply(200, json.dumps(poll).encode())
            for row in (row for day in poll["dates"] for row in day["games"] if row["status"]["statusCode"] == "F"):
                upstream.overrides[f"game/{row['gamePk']}/"] = Reply(200, json.dumps(feed_of(row)).encode())
            (sent,) = [sent async for sent in runner.run([2026], await runner.look([2026]))]
            receipt = "select receipt ->> 'outcome' from mlb_ledger.receipts where run_id = $1"
            assert await eventually(lambda: world.value(receipt, sent.run_id)) in ("advanced", "unchanged")  # noqa: B023
            seen[name], reads[name] = await column(world, "status, gameday, game_number"), asked(upstream)

    assert seen["0621T1527"]["824664"] == ("scheduled", date(2026, 6, 21), 1)
    assert seen["0621T1708"]["824664"] == ("postponed", date(2026, 6, 21), 1)
    assert seen["0807T0005"]["824664"][1] == date(2026, 8, 6)
    assert seen["0622T2114"]["823613"] == ("scheduled", date(2026, 6, 22), 1)
    assert [seen["0625T2256"][game_id][1:] for game_id in ("823613", "823611")] == [
        (date(2026, 6, 24), n) for n in (1, 2)
    ]
    assert ("824816" in reads["0709T2025"], reads["0709T2201"]) == (False, ["824816"] * 2)
    assert (reads["0729T0111"].count("823025"), reads["0729T0432"].count("823025")) == (2, 2)
    # None of these feeds has a box score, so none may pass for a whole game.
    assert await world.value("select count(*) from mlb.games where status = 'final' and failed_checks = '{}'") == 0


async def test_every_odd_game_comes_out_right_and_none_counts_twice(world, mlb):
    postponed, first = mlb.add(START), mlb.add(START + DAY)
    resumed = mlb.add(START, "TOR", "BAL")
    shortened, tied = mlb.add(START, "SF", "LAD", "rain"), mlb.add(START, "CHC", "PIT", "tie")
    canceled = mlb.add(START, "HOU", "CLE")
    exhibitions = [mlb.add(START - 90 * DAY, game_type="S"), mlb.add(START + 35 * DAY, game_type="A")]
    await refresh(world)
    postponed.postpone()
    resumed.suspend(30)
    canceled.cancel()
    for game in (first, shortened, tied, *exhibitions):
        game.finish()
    await refresh(world)
    statuses = await column(world, "status")
    assert [statuses[game.game_id] for game in (postponed, resumed, canceled)] == [("postponed",)] * 2 + [("canceled",)]
    assert "incomplete" not in (await states_of(world, "mlb")).values()

    postponed.postpone(first.start + 4 * HOUR, number=2)
    resumed.suspend(30, START + 60 * DAY)
    postponed.finish()
    resumed.finish()
    await refresh(world)
    played = [game for game in mlb.games.values() if game is not canceled]
    assert await column(world, "away_score, home_score, gameday, game_number, revision") == {
        canceled.game_id: (None, None, canceled.gameday, 1, 0),
        **{game.game_id: (*game.score, game.gameday, game.number, 1) for game in played},
    }
    states = await states_of(world, "mlb")
    assert {states[game.game_id] for game in played} == {"available"}
    records = await world.sql("select team, wins + losses, ties from mlb.standings", login="reader")
    assert {team: tuple(rest) for team, *rest in records} == {
        **dict.fromkeys(("NYY", "BOS"), (2, 0)),
        **dict.fromkeys(("TOR", "BAL", "SF", "LAD"), (1, 0)),
        **dict.fromkeys(("CHC", "PIT"), (0, 1)),
        **dict.fromkeys(("HOU", "CLE"), (0, 0)),
    }
    assert await world.sql("select distinct games from mlb.batting_totals where team = 'NYY'") == [(2,)]


async def test_a_start_belongs_to_the_year_of_the_leagues_own_day(world, mlb):
    game = mlb.add(datetime(2026, 1, 1, 2, tzinfo=UTC))
    game.finish()
    await refresh(world, "2025")
    assert await column(world, "season, gameday") == {game.game_id: (2025, date(2025, 12, 31))}


async def test_an_error_that_becomes_a_hit_is_a_correction_and_a_lost_box_is_none(world, mlb, upstream):
    start = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=5)
    game, season = mlb.add(start), str(day_of(start).year)
    game.finish()
    await refresh(world, season)
    await world.events(topics.GAMES.of("mlb"))
    turn = game.correct()
    await refresh(world, season)
    assert await column(world, "revision, settled") == {game.game_id: (2, False)}
    assert await world.value("select event from mlb.plays where sequence = $1", game.turns.index(turn) + 1) == "single"
    await assert_equals_its_feed(world, game.game_id, whole := mlb.feed(game))

    game.alter_feed = lambda feed: box(feed).pop("batters")
    await refresh(world, season)
    upstream.overrides["feed/live"] = Reply(503)
    await refresh(world, season)
    assert await column(world, "revision") == {game.game_id: (2,)}
    await assert_equals_its_feed(world, game.game_id, whole)


async def test_a_settled_game_is_not_fetched_again_and_an_unknown_stat_makes_an_unknown_total(world, mlb, upstream):
    games = mlb.add(START), mlb.add(START + DAY)
    for game in games:
        game.finish()
    games[0].alter_feed = lambda feed: stats(feed).pop("stolenBases")
    await refresh(world)
    await world.events(topics.GAMES.of("mlb"))
    assert len(asked(upstream)) == 4
    await refresh(world)
    assert (asked(upstream), set((await states_of(world, "mlb")).values())) == ([], {"available"})
    unknown = await world.sql("select player_id, games from mlb.batting_totals where stolen_bases is null")
    assert unknown == [(str(games[0].away.batters[0].player_id), 2)]
