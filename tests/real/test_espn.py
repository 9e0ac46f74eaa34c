import gzip
import json
from collections import Counter

import pytest

from gridwire_core.status import parse_status
from gridwire_local.simulator.cutback import Rewinder
from gridwire_local.simulator.feeds import Reply
from gridwire_nfl.espn.scoreboard import decode_event
from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.handover import lines_agree
from gridwire_nfl.nflverse.box_scores import read_player_lines
from gridwire_nfl.nflverse.register import read_players
from gridwire_nfl.nflverse.schedule import read_schedule
from gridwire_schemas import topics
from gridwire_schemas.games import Status
from gridwire_schemas.stats import PlayerLine
from tests.support.data import ESPN, RELEASE, REVISIONS, capture, day, needs_real_data
from tests.support.live import observe
from tests.support.waiting import eventually

pytestmark = needs_real_data


def captures(pattern):
    return sorted(ESPN.glob(f"{pattern}.json.gz"))


def schedule():
    return read_schedule(RELEASE / "schedules/games.csv", "games.csv", 2025)


def test_every_summary_decodes_and_only_real_games_count():
    counted = Counter(
        (path.parent.parent.name, path.parent.name, bool(decode_summary(capture(path)).state))
        for path in captures("summary/**/*")
    )

    assert {key[:2] for key in counted if not key[2]} == {
        ("summary", "placeholder"),
        ("summary", "pregame"),
        ("live", "preseason"),
    }
    assert {key[1] for key in counted if key[2]} == {"2024", "w01", "w02", "w03", "w04", "w12", "regular", "pregame"}


def test_every_scoreboard_decodes_to_nflverses_ids():
    known = {game.espn_id: game.game_id for game in schedule().games}

    states = [decode_event(event) for path in captures("scoreboard/**/*") for event in capture(path)["events"]]

    ours = [state for state in states if state and state.season == 2025]
    assert len(ours) > 300
    assert [state.game_id for state in ours] == [known[state.espn_id] for state in ours]
    assert Status.UNKNOWN not in {state.status for state in ours}


def test_the_leagues_own_tokens_parse():
    games = [capture(path) for path in captures("nfl_shield/*")]

    assert [parse_status(game["summary"]["phase"]) for game in games[1:]] == [Status.FINAL] * 2
    assert parse_status(games[0]["status"]) is Status.CANCELED


def test_espns_lines_equal_nflverses():
    name = "stats_player_week_2025.csv.gz"
    official = read_player_lines(RELEASE / "stats_player" / name, name, schedule()).rows
    by_key = {(row["game_id"], row["player_id"]): row for row in official.iter_rows(named=True)}
    players, _ = read_players(RELEASE / "players/players.csv.gz", "players.csv.gz")
    ids = dict(players.select("espn_id", "player_id").iter_rows())
    agreed = []

    for summary in (decode_summary(capture(path)) for path in captures("summary/final/2025/*/*")):
        for line in summary.players:
            if row := by_key.get((summary.state.game_id, ids.get(line.player_id.removeprefix("espn:")))):
                agreed.append(
                    lines_agree(line, PlayerLine(**row)) and line.def_tackles_combined == row["def_tackles_combined"]
                )

    print(f"{sum(agreed)} of {len(agreed)} lines agree")
    assert len(agreed) > 4000
    assert sum(agreed) / len(agreed) >= 0.995


async def hand_over(world, summaries):
    for path in RELEASE.glob("*/*"):
        if "2025" in path.name or path.parent.name in ("players", "teams"):
            world.upstream.put_file(path.parent.name, path.name, path.read_bytes(), day("09-01"))
    for revision in ("09-04", "09-19"):
        body = (REVISIONS / f"schedules/games@2025-{revision}.csv").read_bytes()
        world.upstream.put_file("schedules", "games.csv", body, day(revision))
        await world.refresh()
        await observe(world, *(summaries if revision == "09-04" else []))
    return {one.game_id: one.failed_checks for one in await world.events(topics.ATTESTATIONS) if one.kind == "handover"}


async def test_the_handover_of_32_real_games_raises_no_false_finding(running):
    found = await hand_over(running, [capture(path) for path in captures("summary/final/2025/w0[12]/*")])

    assert list(found.values()) == [[]] * 32


async def test_the_handover_notices_a_removed_quarter_and_a_changed_touchdown(running):
    short, altered = (capture(*captures(f"summary/final/2025/w01/*{teams}")) for teams in ("DAL_PHI", "BAL_BUF"))
    for drive in short["drives"]["previous"]:
        drive["plays"] = [play for play in drive["plays"] if play["period"]["number"] != 2]
    rushing = altered["boxscore"]["players"][0]["statistics"][1]
    rushing["athletes"][0]["stats"][rushing["labels"].index("TD")] = "1"

    found = await hand_over(running, [short, altered])

    assert [check.split(":")[0] for check in found["2025_01_DAL_PHI"] + found["2025_01_BAL_BUF"]] == [
        "plays",
        "touchdowns",
    ]


@pytest.mark.parametrize("path", captures("summary/final/2025/w04/*"), ids=lambda path: path.name[10:-8])
def test_a_rewound_game_climbs_to_its_final(path):
    final, rewinder = decode_summary(capture(path)), Rewinder(capture(path))

    steps = [decode_summary(rewinder.summary(plays)) for plays in (0, 40, 80, 120, rewinder.length - 1)]

    scores = [(step.state.away_score, step.state.home_score) for step in steps]
    passing = [sum(line.passing_yards or 0 for line in summary.players) for summary in (steps[-1], final)]
    assert (scores, scores[-1]) == (sorted(scores), (final.state.away_score, final.state.home_score))
    assert Status.FINAL not in {step.state.status for step in steps}
    assert passing[0] == pytest.approx(passing[1], rel=0.2)


async def test_the_pilot_on_real_scoreboards_says_not_yet(running):
    waiting = [gzip.decompress(path.read_bytes()) for path in captures("scoreboard/**/*")]
    nothing = b'{"events": []}'
    running.upstream.overrides = {
        "dates=": Reply(200, nothing),
        "scoreboard": lambda: Reply(200, waiting.pop(0) if waiting else nothing),
    }
    await running.start("live_status", live_lane="enabled", live_poll_seconds=0.02, live_idle_seconds=0.02)
    events = "select count(distinct body ->> 'provider_event') = 96 from ledger.pilot_comparisons"

    await eventually(lambda: running.value(events), 90)

    shown, report = await running.command("pilot"), json.loads((await running.command("pilot", "--json")).stdout)
    criteria = {one["name"]: one for one in report["criteria"]}
    print(shown.stdout)
    assert "not yet" in shown.stdout
    assert [criteria[name]["met"] for name in ("days", "provider_events", "parity")] == [False] * 3
    assert 0.9 < criteria["parity"]["figure"] < 0.99
    assert all("away_moneyline=None" in one["candidate"]["outcome"] for one in report["unexplained"])
    assert await running.value("select count(distinct game_id) from nfl.lines") > 70
