"""Once the faults have stopped: a league's tables, topics and consumer have the truth, or a game says why not."""

from collections import Counter

from gridwire_schemas import topics
from tests.simulation.checks.ending import compacted, of_verdicts
from tests.simulation.leagues.tables import difference


def shortfalls(world, league):
    checks, consumer = world.checks[league.name], world.consumers[league.name]
    states = checks.states()
    for game in league.games:
        yield from _of_game(world, game, checks, states)
        yield from _of_moments(game, checks, consumer.standing_moments(game), states)
    for table, game_id in checks.live_rows():
        if states.get(game_id, [None])[0] != "incomplete":
            yield f"live for good: {game_id} still has rows in {league.name}.{table}"
    yield from _of_topics(world, league.name, checks, consumer)
    yield from of_verdicts(world, states, consumer, topics.VERDICTS.of(league.name))
    if league.name == "nba":
        true = {(player.player_id, status) for player, status in league.injuries.items()}
        if differing := true ^ set(map(tuple, world.postgres.look("select player_id, status from nba.injuries"))):
            yield f"injuries untrue: the tables and ESPN differ on {min(differing)}"


def _of_game(world, game, checks, states):
    stored, (state, reason, _) = checks.games.get(game.game_id), states.get(game.game_id, [None] * 3)
    if not game.editions:
        status = game.called_off or "scheduled"
        if not stored or stored.status != status or state == "incomplete":
            yield f"unplayed and untrue: {game} is {stored and stored.status}, not {status}: {state}, {reason}"
    elif state == "available":
        if stored.result != game.editions[-1]:
            yield f"available and untrue: in {game}, {difference(stored.result, game.editions[-1])}"
    # A live lane that has restarted does not look back, so ESPN's wrong last word stands until an operator answers it.
    elif not (state == "incomplete" and world.evidence.may_hold_another_final(game, game.editions[-1].score)):
        yield f"never available: {game} is {state}, {reason}"


def _of_moments(game, checks, standing, states):
    told = Counter((one["kind"], one["qtr"] if one["kind"] == "period_end" else None) for one in standing)
    if twice := [what for what, times in told.items() if times > 1 and what[0] != "correction"]:
        yield f"moment told twice: {twice} of {game}"
    finals = [(one["away_score"], one["home_score"]) for one in standing if one["kind"] in ("final", "official")]
    if not game.editions and finals:
        yield f"moments untrue: {game} was not played, and the finals {finals} stand"
    # A game that is first met with its result is a backfill, which has no moments.
    is_news = states.get(game.game_id, [None])[0] == "available" and game.game_id in checks.seen_unplayed
    if is_news and finals != [game.editions[-1].score] * 2:
        yield f"moments untrue: in {game}, the final and the official result stand as {finals}"


def _of_topics(world, league, checks, consumer):
    games = compacted(world, topics.GAMES.of(league))
    for game_id, game in checks.games.items():
        if games.get(game_id, {}).get("version") != game.version:
            yield f"topic behind: {league}.games does not end with version {game.version} of {game_id}"
        if game.status == "final" and (kept := consumer.games.get(game_id, {}).get("version")) != game.version:
            yield f"consumer behind: it has version {kept} of {league} {game_id}, and the tables {game.version}"
    for topic, kind in world.postgres.look(f"select topic, kind from {league}_health.topic_alarms", login="superuser"):
        yield f"alarm stands: {kind} on {topic}"
