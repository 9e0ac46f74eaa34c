"""Once the faults have stopped: the tables, the topics and the consumer have the truth, or a game says why not."""

import json
from datetime import datetime

from gridwire_schemas import topics
from tests.simulation.checks.content import Content
from tests.simulation.checks.moments import untrue_moments
from tests.simulation.truth import ground_of

_CURRENT = """
select game_id, stadium, espn_id, season, week, away_team, home_team from nfl.games where superseded_by is null
"""
_ESPNS_IDS = "select game_id from health.sightings where provider = 'espn' and listed and body ->> 'espn_id' = $1"
_REPORT_VERSIONS = "select format('%s_%s_%s', season, lpad(week::text, 2, '0'), team), version from nfl.injury_heads"


def shortfalls(world):
    states = world.checks.states()
    yield from _of_results(world, states)
    yield from _of_injuries(world)
    yield from _of_topics(world)
    yield from of_verdicts(world, states, world.consumer, topics.VERDICTS)
    yield from untrue_moments(world, states)


def explained(world):
    """The matches that end without the truth, and say why."""
    states = world.checks.states()
    return [match for match in world.truth.official if states.get(match.game_id, [None])[0] != "available"]


def _of_results(world, states):
    for league in world.truth.seasons:
        tables = world.truth.tables(league)
        for match in (one for one in world.truth.official if one.season == league.season):
            ids = [game.game_id for game in world.checks.games.values() if world.truth.at_ground(game.stadium) is match]
            for game_id in ids:
                if states[game_id][0] == "available" and (
                    difference := _untruth(world.checks.games[game_id], match, tables)
                ):
                    yield f"available and untrue: in {game_id}, {difference}"
            said = {states[game_id][0]: states[game_id][1] for game_id in (match.game_id, *ids) if game_id in states}
            if "available" not in said and not (said.get("incomplete") and _is_rightly_in_doubt(world, match)):
                yield f"never available: {match.game_id} is {said}"


def _is_rightly_in_doubt(world, match):
    """The truth ends every doubt but two.

    A game may be stored under a wrong id in this one's place, or ESPN's last word may be another score or other sides.
    """
    true_ids = {one.game_id: ground_of(one) for one in world.truth.matches}
    teams = {match.away.code, match.home.code}
    for game_id, ground, espn_id, season, week, *sides in world.postgres.look(_CURRENT, login="superuser"):
        is_in_its_week = (season, week) == (match.season, match.week) and teams & {*sides}
        if true_ids.get(game_id) != ground and (
            espn_id == match.espn_id or ground == ground_of(match) or is_in_its_week
        ):
            return True
    if any(
        game_id != match.game_id for (game_id,) in world.postgres.look(_ESPNS_IDS, match.espn_id, login="superuser")
    ):
        return True
    end = match.snaps[-1].after
    return world.evidence.may_hold_another_final(match, (end.away_score, end.home_score))


def _untruth(game, match, tables):
    truth = Content.of_truth(tables, match.game_id)
    if game.game_id != match.game_id:
        return f"the id should be {match.game_id}"
    if game.spread_line != match.spread_line or game.kickoff != match.kickoff:
        return f"the spread is {game.spread_line} and the kickoff {game.kickoff}"
    return game.content.difference_from(truth) if game.content != truth else None


def _of_injuries(world):
    stored = {(*entry, *statuses) for entry, statuses in world.checks.injuries.items()}
    columns = ("season", "week", "team", "gsis_id", "report_status", "practice_status")
    consumed = {
        (
            report["season"],
            report["week"],
            report["team"],
            one["player_id"],
            one["report_status"],
            one["practice_status"],
        )
        for report in world.consumer.reports.values()
        for one in report["players"]
    }
    true = {
        tuple(map(row.get, columns))
        for league in world.truth.seasons
        for row in world.truth.tables(league).rows["injuries"]
    }
    if missing := true - stored:
        yield f"injuries untrue: the tables lack {min(missing, key=str)}"
    if differing := stored ^ consumed:
        yield f"consumer behind: it and the tables differ on the injury {min(differing, key=str)}"


def compacted(world, topic):
    """What a new consumer finds."""
    return {record.key: json.loads(record.value) for record in world.kafka.records(topic)}


def _of_topics(world):
    games, reports = compacted(world, topics.GAMES), compacted(world, topics.INJURIES)
    for game_id, game in world.checks.games.items():
        if games.get(game_id, {}).get("version") != game.version:
            yield f"topic behind: games does not end with version {game.version} of {game_id}"
        kept = world.consumer.games.get(game_id, {}).get("version")
        if kept != game.version and (game.is_final or game.superseded_by):
            yield f"consumer behind: it has version {kept} of {game_id}, and the tables {game.version}"
    for game_id in games.keys() - world.checks.games.keys():
        yield f"topic ahead: games has {game_id}, and the tables do not"
    for key, version in world.postgres.look(_REPORT_VERSIONS):
        if reports.get(key, {}).get("version") != version:
            yield f"topic behind: injuries does not end with version {version} of {key}"
    for topic, kind in world.postgres.look("select topic, kind from health.topic_alarms", login="superuser"):
        yield f"alarm stands: {kind} on {topic}"


def of_verdicts(world, states, consumer, topic):
    """A consumer pays out on the revisions that readers are told are available, and on no others."""
    available = {(game_id, revision) for game_id, (state, _, revision) in states.items() if state == "available"}
    for name, verdicts in (("topic", compacted(world, topic)), ("consumer", consumer.verdicts)):
        paid_on = {(game_id, one["revision"]) for game_id, one in verdicts.items() if one["state"] == "available"}
        if differing := available ^ paid_on:
            yield f"{name} behind: it and the tables differ on whether {min(differing)} is available"
    heartbeat = consumer.heartbeat
    if not heartbeat or datetime.fromisoformat(heartbeat["valid_until"]) < world.loop.true_time():
        yield "consumer behind: it has no valid heartbeat"
