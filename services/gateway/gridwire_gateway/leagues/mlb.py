"""MLB, as readers see it."""

from operator import itemgetter

from gridwire_gateway.leagues.sport import Box, Club, Sport, Tally, ratio
from gridwire_gateway.leagues.views import LeagueListing, LeagueTotal
from gridwire_gateway.pages.columns import Category, Column, Minimum, added
from gridwire_gateway.phrases import counted, share
from gridwire_mlb.league import MLB
from gridwire_mlb.parts import BATTING, PITCHING
from gridwire_mlb.teams import TEAMS
from gridwire_schemas import leagues
from gridwire_schemas.games import Status
from gridwire_schemas.mlb import MlbBatting, MlbGame, MlbPitching, MlbSummary


class MlbGameListing(MlbSummary, LeagueListing):
    """A game without its box score and plays."""


class MlbGameView(MlbGame, LeagueListing):
    """The whole game."""


class MlbBattingTotal(MlbBatting, LeagueTotal):
    """A batter's season. There are no rates."""


class MlbPitchingTotal(MlbPitching, LeagueTotal):
    """A pitcher's season. There are no rates."""


_INNINGS = 9
_BATTED = Minimum("plate_appearances", 3.1, "plate appearances")
_PITCHED = Minimum("outs", 3, "outs")

_GAMES = Column("games", "G", "Games")
_RUNS, _HITS = Column("runs", "R", "Runs"), Column("hits", "H", "Hits")
_BOTH = (
    Column("home_runs", "HR", "Home runs"),
    Column("walks", "BB", "Walks"),
    Column("strikeouts", "K", "Strikeouts"),
)
_BATTING = (Column("at_bats", "AB", "At-bats"), _RUNS, _HITS, Column("rbi", "RBI", "Runs batted in"), *_BOTH)
_PITCHING = (
    Column("outs", "IP", "Innings pitched", written=lambda outs: f"{outs // 3}.{outs % 3}"),
    *(_HITS, _RUNS, Column("earned_runs", "ER", "Earned runs"), *_BOTH),
)
_REACHED = ("hits", "walks", "hit_by_pitch")
_ON_BASE = ratio(added(*_REACHED), "at_bats", "walks", "hit_by_pitch", "sacrifice_flies")
_BATTERS = (
    *(_GAMES, *_BATTING),
    Column("doubles", "2B", "Doubles"),
    Column("triples", "3B", "Triples"),
    Column("stolen_bases", "SB", "Stolen bases"),
    Column("average", "Avg", "Batting average", ratio(added("hits"), "at_bats"), 3, _BATTED, share),
    Column("on_base", "OBP", "On-base percentage", _ON_BASE, 3, _BATTED, share),
    Column("slugging", "Slg", "Slugging percentage", ratio(added("total_bases"), "at_bats"), 3, _BATTED, share),
)
_ERA, _WHIP = ratio(added("earned_runs"), "outs", scale=3 * _INNINGS), ratio(added("walks", "hits"), "outs", scale=3)
_PITCHERS = (
    _GAMES,
    Column("games_started", "GS", "Games started"),
    Column("wins", "W", "Wins"),
    Column("losses", "L", "Losses"),
    Column("saves", "SV", "Saves"),
    *_PITCHING,
    Column("era", "ERA", "Earned run average", _ERA, 2, _PITCHED, lowest_first=True),
    Column("whip", "WHIP", "Walks and hits per inning", _WHIP, 2, _PITCHED, lowest_first=True),
)


def _stage(game: MlbSummary) -> str:
    if game.status is Status.FINAL:
        return "Final" if (innings := len(game.away.periods)) in (0, _INNINGS) else f"Final/{innings}"
    if game.status is not Status.IN_PROGRESS or not (now := game.situation) or not now.period or not now.half:
        return ""
    during, after = ("Top", "Mid") if now.half == "top" else ("Bot", "End")
    return f"{after if now.outs == 3 else during} {now.period}"


def _situation(game: MlbSummary) -> str:
    if game.status is not Status.IN_PROGRESS or not (now := game.situation) or now.outs in (None, 3):
        return ""
    bases = [base for base, held in (("1st", now.on_first), ("2nd", now.on_second), ("3rd", now.on_third)) if held]
    count = None if now.balls is None or now.strikes is None else f"{now.balls}\N{EN DASH}{now.strikes}"
    return " · ".join(filter(None, (counted(now.outs, "out"), count, f"on {', '.join(bases)}" if bases else None)))


BASEBALL = Sport(
    league=MLB,
    credit="Data: copyright MLB Advanced Media. For personal use only, neither commercial nor in bulk.",
    listing=MlbGameListing,
    view=MlbGameView,
    clubs={
        code: Club(team.name, team.nickname, team.league, f"{team.league} {team.division}", team.colour, team.colour)
        for code, team in TEAMS.items()
    },
    game_types={
        leagues.REGULAR: "Regular season",
        leagues.POSTSEASON: "Postseason",
        leagues.ALL_STAR: "All-Star game",
        leagues.PRESEASON: "Exhibition",
    },
    season_types=(leagues.REGULAR, leagues.POSTSEASON),
    tallies=[
        Tally(
            "batting",
            "batting_totals",
            BATTING,
            MlbBattingTotal,
            "home_runs",
            [Category("Batting", _BATTERS, 0, "home_runs")],
        ),
        Tally(
            "pitching",
            "pitching_totals",
            PITCHING,
            MlbPitchingTotal,
            "strikeouts",
            [Category("Pitching", _PITCHERS, 0, "strikeouts")],
        ),
    ],
    boxes=[
        Box("Batting", BATTING, _BATTING, itemgetter("sequence")),
        Box("Pitching", PITCHING, (*_PITCHING, Column("pitches", "P", "Pitches")), itemgetter("sequence")),
    ],
    points="Runs",
    periods=_INNINGS,
    period_name=str,
    beside_the_score=(_HITS, Column("errors", "E", "Errors")),
    stage=_stage,
    situation=_situation,
)
