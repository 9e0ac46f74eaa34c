"""A game as the Stats API tells it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.mlb.ballgame import Ballgame
from gridwire_local.simulator.mlb.engine import HITS, Club, Player, Turn
from gridwire_mlb.checks import INNINGS
from gridwire_mlb.seasons import day_of
from gridwire_mlb.teams import TEAMS

_STATES = {
    "S": ("Preview", "Scheduled"),
    "P": ("Preview", "Pre-Game"),
    "PW": ("Live", "Warmup"),
    "I": ("Live", "In Progress"),
    "II": ("Live", "Delayed"),
    "UR": ("Live", "Suspended"),
    "O": ("Final", "Game Over"),
    "F": ("Final", "Final"),
    "FR": ("Final", "Completed Early"),
    "FT": ("Final", "Final"),
    "DR": ("Final", "Postponed"),
    "CR": ("Final", "Cancelled"),
}
_WORDS = {
    "field_out": "grounds out",
    "strikeout": "strikes out",
    "walk": "walks",
    "field_error": "reaches on an error",
    "single": "singles",
    "double": "doubles",
    "triple": "triples",
    "home_run": "homers",
}
_NEVER_HAPPEN = ("intentionalWalks", "hitByPitch", "sacBunts", "sacFlies", "groundIntoDoublePlay", "stolenBases")
_SIDES = ("away", "home")


def rows(game: Ballgame) -> Iterator[tuple[date, Json]]:
    """Its rows of the schedule, each with the day that it is listed on."""
    for start in game.postponed_from:
        row: Json = _row(game) | {"gameDate": _instant(start), "status": _status("DR"), "gameNumber": 1}
        teams = {side: {"team": row["teams"][side]["team"]} for side in _SIDES}
        yield day_of(start), row | {"teams": teams, "linescore": {}, "rescheduleDate": _instant(game.start)}
    if game.resumes_at:
        again = _instant(game.resumes_at)
        yield game.gameday, _row(game) | {"resumeDate": again}
        yield day_of(game.resumes_at), _row(game) | {"gameDate": again, "resumedFrom": _instant(game.start)}
    else:
        yield game.gameday, _row(game)


def feed(game: Ballgame) -> Json:
    row = _row(game)
    resumed = {"resumeDateTime": _instant(game.resumes_at)} if game.resumes_at else {}
    return {
        "gamePk": row["gamePk"],
        "metaData": {"timeStamp": f"{game.start.astimezone(UTC) + timedelta(minutes=2 * game.shown):%Y%m%d_%H%M%S}"},
        "gameData": {
            "game": {"pk": row["gamePk"], "type": game.game_type, "season": row["season"], "gameNumber": game.number},
            "datetime": {"dateTime": row["gameDate"], "officialDate": row["officialDate"], **resumed},
            "status": row["status"],
            "teams": {side: row["teams"][side]["team"] for side in _SIDES},
            "venue": row["venue"],
        },
        "liveData": {
            "linescore": row["linescore"],
            "boxscore": {"teams": {"away": _box(game, "away", game.away), "home": _box(game, "home", game.home)}},
            "plays": {"allPlays": [_play(index, turn) for index, turn in enumerate(game.played)]},
        },
    }


def _instant(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _status(code: str) -> Json:
    coarse, words = _STATES.get(code, ("Other", "Unknown"))
    return {"abstractGameState": coarse, "codedGameState": code[0], "detailedState": words, "statusCode": code}


def _person(player: Player) -> Json:
    return {"id": player.player_id, "fullName": player.name}


def _row(game: Ballgame) -> Json:
    has_begun = game.code[0] not in "SPDC"
    teams = {
        side: {"team": {"id": TEAMS[club.code].provider_id, "name": TEAMS[club.code].name}}
        | ({"score": runs} if has_begun else {})
        for side, club, runs in zip(_SIDES, (game.away, game.home), game.score, strict=True)
    }
    return {
        "gamePk": int(game.game_id),
        "gameType": game.game_type,
        "season": str(game.gameday.year),
        "gameDate": _instant(game.start),
        "officialDate": str(game.gameday),
        "gameNumber": game.number,
        "status": _status(game.code) | {"startTimeTBD": game.number == 2},
        "teams": teams,
        "venue": {"name": f"{TEAMS[game.home.code].nickname} Park"},
        "linescore": _linescore(game) if has_begun else {"scheduledInnings": INNINGS, "innings": []},
    }


def _linescore(game: Ballgame) -> Json:
    played = game.played
    last = played[-1] if played else None
    current = last.inning if last else 1
    innings = [
        {"num": number} | {side: _tally(game, [one for one in played if one.inning == number], side) for side in _SIDES}
        for number in range(1, current + 1)
    ]
    on_base = zip(("first", "second", "third"), last.bases, strict=True) if last and last.outs < 3 else ()
    up = game.turns[min(game.shown, len(game.turns) - 1)]
    return {
        "currentInning": current,
        "inningHalf": "Bottom" if last and last.side == "home" else "Top",
        "scheduledInnings": INNINGS,
        "innings": innings,
        "teams": {side: {"runs": 0} | _tally(game, played, side) for side in _SIDES},
        "offense": {"batter": _person(up.batter)} | {base: _person(runner) for base, runner in on_base if runner},
        "defense": {"pitcher": _person(up.pitcher)},
        "balls": 0,
        "strikes": 0,
        "outs": last.outs if last else 0,
    }


def _tally(game: Ballgame, turns: Sequence[Turn], side: str) -> Json:
    at_bat = [turn for turn in turns if turn.side == side]
    ends = [turn for turn in at_bat if turn.outs == 3 or turn is game.turns[-1]]
    runs = sum(len(turn.scorers) for turn in at_bat)
    return ({"runs": runs} if runs or ends else {}) | {
        "hits": sum(turn.event in HITS for turn in at_bat),
        "errors": sum(turn.event == "field_error" for turn in turns if turn.side != side),
        "leftOnBase": sum(runner is not None for turn in ends for runner in turn.bases),
    }


def _batting(turns: Sequence[Turn], runs: int) -> Json:
    events = [turn.event for turn in turns]
    return dict.fromkeys((*_NEVER_HAPPEN, "caughtStealing"), 0) | {
        "plateAppearances": len(turns),
        "atBats": len(turns) - events.count("walk"),
        "runs": runs,
        "hits": sum(event in HITS for event in events),
        "doubles": events.count("double"),
        "triples": events.count("triple"),
        "homeRuns": events.count("home_run"),
        "totalBases": sum(HITS.get(event, 0) for event in events),
        "rbi": sum(turn.rbi for turn in turns),
        "baseOnBalls": events.count("walk"),
        "strikeOuts": events.count("strikeout"),
    }


def _pitching(game: Ballgame, side: str, club: Club, pitcher: Player) -> Json:
    """The starter takes the decision, whatever happened after he left."""
    faced = [turn for turn in game.played if turn.pitcher == pitcher]
    runs, started = sum(len(turn.scorers) for turn in faced), pitcher == club.pitchers[0]
    lead = (game.score[0] - game.score[1]) * (1 if side == "away" else -1) if game.is_over and started else 0
    return (
        _batting(faced, runs)
        | dict.fromkeys(("hitBatsmen", "wildPitches", "balks", "completeGames", "shutouts"), 0)
        | dict.fromkeys(("saves", "holds", "blownSaves"), 0)
        | {"outs": sum(turn.is_out for turn in faced), "battersFaced": len(faced), "earnedRuns": runs}
        | {"numberOfPitches": 4 * len(faced), "strikes": 5 * len(faced) // 2}
        | {"gamesStarted": int(started), "wins": int(lead > 0), "losses": int(lead < 0)}
    )


def _box(game: Ballgame, side: str, club: Club) -> Json:
    at_bat = [turn for turn in game.played if turn.side == side]
    scorers = [runner for turn in at_bat for runner in turn.scorers]
    pitchers = list(dict.fromkeys(turn.pitcher for turn in game.played if turn.side != side))
    players: dict[Player, Json] = {}
    for place, batter in enumerate(club.batters, start=1):
        stats = _batting([turn for turn in at_bat if turn.batter == batter], scorers.count(batter))
        players[batter] = {"battingOrder": f"{place}00", "stats": {"batting": stats, "pitching": {}}}
    for pitcher in pitchers:
        players[pitcher] = {"stats": {"batting": {}, "pitching": _pitching(game, side, club, pitcher)}}
    return {
        "teamStats": {"batting": _batting(at_bat, len(scorers))},
        "players": {
            f"ID{player.player_id}": entry | {"person": _person(player), "position": {"abbreviation": player.position}}
            for player, entry in players.items()
        },
        "batters": [player.player_id for player in players],
        "pitchers": [pitcher.player_id for pitcher in pitchers],
    }


def _play(index: int, turn: Turn) -> Json:
    scored = "".join(f" {runner.name} scores." for runner in turn.scorers if runner != turn.batter)
    return {
        "result": {
            "eventType": turn.event,
            "description": f"{turn.batter.name} {_WORDS[turn.event]}.{scored}",
            "rbi": turn.rbi,
            "awayScore": turn.score[0],
            "homeScore": turn.score[1],
        },
        "about": {
            "atBatIndex": index,
            "inning": turn.inning,
            "halfInning": "top" if turn.side == "away" else "bottom",
            "isComplete": True,
        },
        "count": {"outs": turn.outs},
        "matchup": {"batter": _person(turn.batter), "pitcher": _person(turn.pitcher)},
        "playEvents": [{"details": {"eventType": "runner_placed"}}] if turn.runner_placed else [],
    }
