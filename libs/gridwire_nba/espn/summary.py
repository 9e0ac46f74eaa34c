"""A game's box score. Columns are read through their keys, since ESPN has changed their order."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gridwire_core.feeds.days import Box
from gridwire_core.feeds.values import Json, at_most, decoding, dig, identifier, objects, text, whole
from gridwire_core.parts import Bounds
from gridwire_nba.bounds import PERCENTAGES, PLAYER_BOUNDS, TEAM_BOUNDS
from gridwire_nba.checks import points_from_shots
from gridwire_nba.espn.scoreboard import code_of, decode_state
from gridwire_nba.parts import Parts, took_the_floor, total
from gridwire_schemas.leagues import LeagueState
from gridwire_schemas.nba import NbaPlayerLine, NbaTeamLine

_MOST_ATHLETES = 40


def espn_key(stat: str) -> str:
    """Upstream's columns are ESPN's keys in snake case."""
    first, *others = stat.split("_")
    return first + "".join(word.title() for word in others)


_STAT_OF = {espn_key(stat): stat for stat in (*TEAM_BOUNDS, *PLAYER_BOUNDS)}


def decode_box(summary: Json, game: LeagueState) -> Box:
    with decoding(f"the summary of {game.game_id}"):
        state = decode_state(summary["header"], game.game_type)
        if state is None or _who(state) != _who(game):
            raise ValueError("it is another game's")
        box = summary["boxscore"]
        teams = [line for entry in objects(box.get("teams")) if (line := _team_line(entry, state))]
        players = [line for entry in objects(box.get("players")) for line in _player_lines(entry, state)]
    # One of two lines under one key is someone else's, and nothing says which.
    keys = Counter([line.team for line in teams] + [line.player_id for line in players])
    parts = Parts(
        teams=sorted((line for line in teams if keys[line.team] == 1), key=lambda line: line.team),
        players=sorted((line for line in players if keys[line.player_id] == 1), key=lambda line: line.player_id),
    )
    return Box(state.model_copy(update={"game_number": game.game_number}), parts, _lags(state, parts))


def _who(game: LeagueState) -> tuple[str, int, str, str]:
    return game.game_id, game.season, game.away_team, game.home_team


def _lags(state: LeagueState, parts: Parts) -> bool:
    from_shots = {line.team: points_from_shots(line) for line in parts.teams}
    for team, score in ((state.away_team, state.away_score), (state.home_team, state.home_score)):
        from_players = total(took_the_floor(parts.players, team), "points")
        if (from_players or 0) != (score or 0) or (from_shots.get(team) or 0) != (score or 0):
            return True
    return False


def _team_of(entry: Json, state: LeagueState) -> str:
    team = code_of(entry["team"])
    if team is None or team not in (state.away_team, state.home_team):
        raise ValueError("its box has a team that does not play in it")
    return team


def _team_line(entry: Json, state: LeagueState) -> NbaTeamLine | None:
    """Before the start, the same place holds the season's averages."""
    if state.away_score is None and state.home_score is None:
        return None
    cells = ((cell.get("name"), cell.get("displayValue")) for cell in objects(entry.get("statistics")))
    figures = _figures(cells, TEAM_BOUNDS)
    return NbaTeamLine.model_validate({"team": _team_of(entry, state), **figures}) if figures else None


def _player_lines(entry: Json, state: LeagueState) -> Iterator[NbaPlayerLine]:
    team = _team_of(entry, state)
    for table in objects(entry.get("statistics"))[:1]:
        keys = table["keys"]
        if not isinstance(keys, list) or "points" not in keys:
            raise ValueError("its players have no points")
        for row in at_most(_MOST_ATHLETES, objects(table.get("athletes")), "players of one team"):
            if (player_id := identifier(dig(row, "athlete", "id"))) is None:
                continue
            cells = row.get("stats") or []
            # With a cell too few or too many, none is known to be under its own key.
            if not isinstance(cells, list) or len(cells) not in (0, len(keys)):
                continue
            figures = _figures(zip(keys, cells, strict=False), PLAYER_BOUNDS)
            sat_out = row.get("didNotPlay") is True and not any(figures.values())
            yield NbaPlayerLine.model_validate(
                {
                    "player_id": player_id,
                    "team": team,
                    "name": text(dig(row, "athlete", "displayName"), 100),
                    "position": text(dig(row, "athlete", "position", "abbreviation"), 10),
                    "starter": _flag(row.get("starter")),
                    "did_not_play": _flag(row.get("didNotPlay")),
                    "ejected": _flag(row.get("ejected")),
                    **({} if sat_out else figures),
                }
            )


def _figures(cells: Iterable[tuple[object, object]], bounds: Bounds) -> dict[str, float]:
    """A key such as `freeThrowsMade-freeThrowsAttempted` has a cell such as `14-15`. Nonsense stays unknown."""
    figures = {}
    for key, cell in cells:
        keys = str(key).split("-")
        values = str(cell).split("-") if len(keys) > 1 else [str(cell)]
        if len(values) != len(keys):
            continue
        for stat, value in zip(map(_STAT_OF.get, keys), values, strict=True):
            if stat is None or stat not in bounds:
                continue
            number = _percentage(value) if stat in PERCENTAGES else whole(value.removeprefix("+"))
            if number is not None and bounds[stat][0] <= number <= bounds[stat][1]:
                figures[stat] = number
    return figures


def _percentage(value: str) -> float | None:
    try:
        return float(value)
    except ValueError:
        return None


def _flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None
