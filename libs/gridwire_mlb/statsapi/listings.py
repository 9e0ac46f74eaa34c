"""One telling of a game, without its box score: a row of the schedule, or the head of a feed."""

from datetime import date, datetime
from typing import Any

from gridwire_core.feeds.values import Json, dig, identifier, text, within
from gridwire_mlb.bounds import MOST_RUNS
from gridwire_mlb.seasons import day_of
from gridwire_mlb.statsapi.line_scores import Line, LineScore, in_extra_innings, read_line, read_situation
from gridwire_mlb.status import parse_status, status_token
from gridwire_mlb.teams import TEAMS, code_of_id
from gridwire_schemas.base import Model
from gridwire_schemas.games import CALLED_OFF, UNDER_WAY, Status
from gridwire_schemas.leagues import ALL_STAR, POSTSEASON, PRESEASON, REGULAR, LeagueFixture, LeagueRow
from gridwire_schemas.mlb import MlbState

_GAME_TYPES = {"R": REGULAR, "S": PRESEASON, "E": PRESEASON, "A": ALL_STAR, **dict.fromkeys("FDLWP", POSTSEASON)}
_INTRASQUAD = "I"
_FIXTURE = set(LeagueFixture.model_fields)


class Listing(Model):
    day: date
    """The day that it is listed on. A game that is moved or resumed is listed on several."""
    state: MlbState
    stadium: str | None = None
    line: LineScore

    @property
    def fixture(self) -> Json:
        return self.state.model_dump(include=_FIXTURE)

    def row(self) -> LeagueRow:
        """Without a score, which only a feed that has been certified can give."""
        state = self.state
        status = state.status if state.status in CALLED_OFF else Status.SCHEDULED
        names = {"stadium": self.stadium, "away_name": state.away_name, "home_name": state.home_name}
        return LeagueRow.model_validate(self.fixture | names | {"status": status})


def read_listing(game: Json, day: date) -> Listing | None:
    """Of a row of the schedule. None if it is not a game that two teams are sure to play."""
    if game["gameType"] == _INTRASQUAD:
        return None
    game_type, status = _GAME_TYPES[game["gameType"]], parse_status(game["status"])
    away, home = (_team(game["teams"][side]["team"]) for side in ("away", "home"))
    undecided = game.get("ifNecessary") == "Y" or not {away, home} <= TEAMS.keys()
    if game_type == POSTSEASON and undecided and game["status"].get("codedGameState") == "S":
        return None
    if away == home:
        raise ValueError(f"{home} is listed against itself")
    gameday = date.fromisoformat(game["officialDate"])
    if game["status"].get("codedGameState") == "D":
        # It already has the day that it was moved to, beside the time and the number that it had on this one.
        if gameday < day:
            return None
        gameday = day
    season = int(game["season"])
    if gameday.year != season:
        raise ValueError(f"it is dated {gameday}, in the season of {season}")
    line = LineScore(away=_line(game, "away"), home=_line(game, "home"))
    if status is Status.FINAL and None in (line.away.runs, line.home.runs):
        status = Status.UNKNOWN
    fixture = {
        "game_id": identifier(game["gamePk"]),
        "season": season,
        "game_type": game_type,
        "gameday": gameday,
        "kickoff": _start(game, gameday),
        "game_number": within(game.get("gameNumber", 1), 1, 3),
        "away_team": away,
        "home_team": home,
        "away_name": text(game["teams"]["away"]["team"].get("name"), 100),
        "home_name": text(game["teams"]["home"]["team"].get("name"), 100),
    }
    standing = {"status": status, "status_token": status_token(game["status"])}
    state = MlbState.model_validate(fixture | standing | _progress(status, line, game.get("linescore")))
    return Listing(day=day, state=state, stadium=text(dig(game, "venue", "name"), 100), line=line)


def _team(team: Json) -> str:
    if (provider_id := within(team["id"], 1, 9_999_999)) is None:
        raise ValueError("a team has no id")
    return code_of_id(provider_id)


def _line(game: Json, side: str) -> Line:
    """The row's own score leads, since a schedule can come without line scores."""
    line, score = read_line(game.get("linescore"), side), game["teams"][side].get("score")
    return line if score is None else line.model_copy(update={"runs": within(score, 0, MOST_RUNS)})


def _start(game: Json, gameday: date) -> datetime | None:
    """A resumed game starts again, and its deadlines count from then."""
    if game.get("resumeDate"):
        start = datetime.fromisoformat(game["resumeDate"])
    elif game["status"].get("startTimeTBD") and not game.get("resumedFrom"):
        # The second game of a doubleheader has a placeholder, five minutes after the first.
        return None
    else:
        start = datetime.fromisoformat(game["gameDate"])
    # Checked first, since a time at the calendar's very edge cannot be moved into the league's zone.
    is_near = start.tzinfo is not None and abs(start.year - gameday.year) <= 1
    if not is_near or day_of(start).year != gameday.year or (gameday - day_of(start)).days > 1:
        raise ValueError(f"it starts at {start}, and its day is {gameday}")
    return start


def _progress(status: Status, line: LineScore, linescore: Any) -> Json:
    """A game that has not begun already has a line score, of 0-0 in the first."""
    if status is Status.SCHEDULED or status in CALLED_OFF:
        return {}
    return {
        "away_score": line.away.runs,
        "home_score": line.home.runs,
        "away_periods": line.away.innings or [],
        "home_periods": line.home.innings or [],
        "overtime": in_extra_innings(linescore),
        "situation": read_situation(linescore) if status in UNDER_WAY else None,
    }
