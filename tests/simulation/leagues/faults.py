"""What goes wrong at the two leagues' upstreams, beside the faults that every story has."""

from dataclasses import replace
from functools import partial
from itertools import cycle

from tests.simulation import faults
from tests.simulation.faults import delivery, operators
from tests.simulation.faults.shot import fault as any_fault
from tests.simulation.leagues.baseball import first_pitcher
from tests.simulation.leagues.upstream import ENDPOINTS, OUTAGES
from tests.simulation.upstream import Lie

_OF_OPERATORS = (operators.switch, operators.clock_jump, operators.retention_expires)
FAULTS = {
    kind: (function, weight)
    for kind, (function, weight) in faults.FAULTS.items()
    if function.__module__ == delivery.__name__ or function in _OF_OPERATORS
}
fault = partial(any_fault, among=FAULTS)

_NBA_LIVE = ("nba scoreboard", "nba summary")
_STATS_API = ("mlb schedule", "mlb feed")


def _about_games(world, shot, endpoints, change, misleads=False):
    """Of one of the day's games, or all. `change` takes a game and its entry, and says whether it changed that."""
    league = endpoints[0].split()[0]
    games = shot.pick(([shot.pick(world.todays(league))], world.todays(league)))
    shot.detail = f"{' and '.join(endpoints)} on {', '.join(game.game_id for game in games)}"

    def tell(endpoint, game, entry):
        changed = endpoint in endpoints and game in games and change(game, entry)
        if changed and misleads:
            world.misreported.add(game)
        return changed

    shot.while_it_lasts(world.upstream.in_entries, Lie(tell, shot.matters))


def _about_replies(world, shot, endpoints, change):
    shot.detail = " and ".join(endpoints)

    def tell(endpoint, target, reply):
        return change(target, reply) if endpoint in endpoints else reply

    shot.while_it_lasts(world.upstream.in_replies, Lie(tell, shot.matters))


def _espns_status(event):
    return (event.get("status") or event["competitions"][0]["status"])["type"]


def _mlbs_status(entry):
    return entry.get("gameData", entry)["status"]


def take_down(world, shot, league, reply):
    _about_replies(world, shot, [one for one in ENDPOINTS if one.startswith(league)], lambda *_: reply)
    shot.detail = f"{league} with {reply.status or 'silence'}"


@fault(3)
def league_down(world, shot):
    take_down(world, shot, shot.pick(world.leagues), shot.pick(OUTAGES))


@fault(3)
def answer_cut_short(world, shot):
    _about_replies(world, shot, [shot.pick(ENDPOINTS)], lambda _, reply: replace(reply, body=reply.body[:-40]))


@fault(5)
def stale_cache(world, shot):
    """Every answer, or every other, is one from before the fault."""
    endpoint, old = shot.pick(one for one in ENDPOINTS if one != "nba files"), dict(world.upstream.cached)
    is_stale = cycle(shot.pick(((True,), (False, True))))

    def serve_old(target, reply):
        # An old board is not told from a review that took a score away. An old box is, by the board.
        if endpoint in ("nba scoreboard", "mlb schedule"):
            world.misreported.update(world.todays(endpoint.split()[0]))
        return old.get(target, reply) if next(is_stale) else reply

    _about_replies(world, shot, [endpoint], serve_old)


@fault(4)
def unknown_status(world, shot):
    def of_espn(_, event):
        _espns_status(event).update(name="STATUS_FINAL_PENDING_REVIEW", completed=True)
        return True

    def of_mlb(_, entry):
        _mlbs_status(entry).update(codedGameState="X", statusCode="X", abstractGameState="Final")
        return True

    _about_games(world, shot, *shot.pick(((_NBA_LIVE, of_espn), (("mlb scoreboard",), of_espn), (_STATS_API, of_mlb))))


@fault(4)
def final_flickers(world, shot):
    """Every other answer has a game that is under way as final, and one that is final as under way."""
    is_wrong = cycle((True, False))

    def of_espn(_, event):
        status = _espns_status(event)
        if changes := status["name"] in ("STATUS_IN_PROGRESS", "STATUS_FINAL") and next(is_wrong):
            status.update(name="STATUS_IN_PROGRESS" if status["completed"] else "STATUS_FINAL")
            status["completed"] = not status["completed"]
        return changes

    def of_mlb(_, row):
        status = _mlbs_status(row)
        if changes := status["codedGameState"] in "IF" and next(is_wrong):
            code, coarse = ("F", "Final") if status["codedGameState"] == "I" else ("I", "Live")
            status.update(codedGameState=code, statusCode=code, abstractGameState=coarse)
        return changes

    ways = (_NBA_LIVE, of_espn), (("mlb scoreboard",), of_espn), (("mlb schedule",), of_mlb)
    _about_games(world, shot, *shot.pick(ways), misleads=True)


@fault(5)
def espn_disagrees(world, shot):
    def add_to_the_winner(_, event):
        if is_final := _espns_status(event)["name"] == "STATUS_FINAL":
            winner = max(event["competitions"][0]["competitors"], key=lambda side: int(side["score"]))
            winner["score"] = str(int(winner["score"]) + 2)
        return is_final

    endpoints = shot.pick((_NBA_LIVE, ("mlb scoreboard",)))
    _about_games(world, shot, endpoints, add_to_the_winner, misleads=endpoints is _NBA_LIVE)


@fault(5)
def feed_differs_between_reads(world, shot):
    """In a figure that no check can contradict, and never twice alike."""

    def recount(game, feed):
        if game.editions:
            pitcher = first_pitcher(feed)
            pitcher["numberOfPitches"] = 4 * pitcher["battersFaced"] + 1 + next(world.upstream.nonces) % 37
        return bool(game.editions)

    _about_games(world, shot, ["mlb feed"], recount)


@fault(3)
def feed_lacks_a_part(world, shot):
    def lose_plays(_, feed):
        plays = feed["liveData"]["plays"]
        plays["allPlays"] = plays["allPlays"][:-9]
        return True

    def lose_batters(_, feed):
        feed["liveData"]["boxscore"]["teams"]["home"]["batters"] = []
        return True

    _about_games(world, shot, ["mlb feed"], shot.pick((lose_plays, lose_batters)))


@fault(5)
def scoring_change(world, shot):
    """It is true, so it is never undone."""
    league = shot.pick(world.leagues.values())
    game = shot.pick(league.official)
    shot.detail, shot.mattered = str(game), world.checks[league.name].has_result(game)
    league.correct(game, shot.chance)


@fault(2)
def injury_news(world, shot):
    world.upstream.nba.injure(shot.chance)
    shot.matters()


@fault(4)
def stale_release(world, shot):
    files = world.upstream.files
    old = shot.pick(files.releases[-6:-1])
    shot.while_it_lasts(files.in_uploads, Lie(lambda *_: dict(old), shot.matters))


@fault(3)
def torn_release(world, shot):
    """One file stays as it is while the others are replaced."""
    files = world.upstream.files
    shot.detail = tag = shot.pick(("espn_nba_schedules", "espn_nba_player_boxscores", "espn_nba_team_boxscores"))

    def keep_one(due, served):
        others = {key: file for key, file in due.items() if key[0] != tag}
        return others | {key: file for key, file in served.items() if key[0] == tag}

    shot.while_it_lasts(files.in_uploads, Lie(keep_one, shot.matters))


def _about_rows(world, shot, games, change):
    game_id = shot.detail = shot.pick(games).game_id

    def tell(tables):
        if tables.of("player_stats", game_id):
            change(tables, game_id)

    shot.while_it_lasts(world.upstream.files.in_rows, Lie(tell, shot.matters))


@fault(2)
def file_lacks_a_line(world, shot):
    def lose_the_best(tables, game_id):
        tables.rows["player_stats"].remove(max(tables.of("player_stats", game_id), key=lambda row: row["points"] or 0))

    _about_rows(world, shot, world.todays("nba"), lose_the_best)


@fault(2)
def file_has_a_wrong_score(world, shot):
    def add_points(tables, game_id):
        tables.of("schedule", game_id)[0]["home_score"] += 3

    _about_rows(world, shot, world.todays("nba"), add_points)


@fault(2)
def file_repeats_a_game(world, shot):
    """Under another id, once the true one is stored. Before that, only an operator could tell which is real."""

    def repeat(tables, game_id):
        copy = f"8{game_id[1:]}"
        for dataset, rows in tables.rows.items():
            rows += [] if tables.of(dataset, copy) else [row | {"game_id": copy} for row in tables.of(dataset, game_id)]

    _about_rows(world, shot, filter(world.checks["nba"].has_result, world.upstream.nba.games), repeat)
