"""The NBA, as readers see it."""

from gridwire_gateway.leagues.sport import Box, Club, Sport, Tally, ratio
from gridwire_gateway.leagues.views import LeagueListing, LeagueTotal
from gridwire_gateway.pages.columns import Category, Column, Minimum, added
from gridwire_gateway.phrases import quarter, signed
from gridwire_nba.league import NBA
from gridwire_nba.parts import PLAYER_LINES
from gridwire_nba.seasons import QUARTERS
from gridwire_nba.teams import TEAMS
from gridwire_schemas import leagues
from gridwire_schemas.games import Status
from gridwire_schemas.nba import NbaGame, NbaStats, NbaSummary


class NbaGameListing(NbaSummary, LeagueListing):
    """A game without its box score."""


class NbaGameView(NbaGame, LeagueListing):
    """The whole game."""


class NbaTotal(NbaStats, LeagueTotal):
    """A player's season, over the games in which he took the floor."""

    minutes: float | None
    points: int | None
    rebounds: int | None
    plus_minus: int | None


_GAMES = Column("games", "GP", "Games played")
_MINUTES = Column("minutes", "Min", "Minutes")
_MAIN = (Column("points", "Pts", "Points"), Column("rebounds", "Reb", "Rebounds"), Column("assists", "Ast", "Assists"))
_OTHERS = (
    Column("steals", "Stl", "Steals"),
    Column("blocks", "Blk", "Blocks"),
    Column("turnovers", "TO", "Turnovers"),
    Column("fouls", "PF", "Fouls"),
)
_PLUS_MINUS = Column("plus_minus", "+/\N{MINUS SIGN}", "Plus-minus", written=signed)
# With how many must be made in 82 games to be ranked by their rate.
_SHOTS = (
    ("field_goals", "FG", "Field goals", 300),
    ("three_point_field_goals", "3P", "Threes", 82),
    ("free_throws", "FT", "Free throws", 125),
)
_SHOOTING = tuple(
    Column(f"{shot}_{outcome}", short + outcome[0].upper(), f"{title} {outcome}")
    for shot, short, title, _ in _SHOTS
    for outcome in ("made", "attempted")
)
_PERCENTAGES = tuple(
    Column(
        f"{shot}_percentage",
        f"{short}%",
        f"Share of {title.lower()} made",
        ratio(added(f"{shot}_made"), f"{shot}_attempted", scale=100),
        1,
        Minimum(f"{shot}_made", least / 82, f"{title.lower()} made"),
    )
    for shot, short, title, least in _SHOTS
)
_PER_GAME = tuple(
    Column(
        f"{one.key}_per_game",
        one.heading,
        f"{one.title} per game",
        ratio(added(one.key), "games"),
        1,
        Minimum("games", 0.7, "games"),
    )
    for one in (*_MAIN, _MINUTES, *_OTHERS)
)
_CATEGORIES = (
    Category("Averages", (_GAMES, *_PER_GAME, *_PERCENTAGES), 0, "points_per_game"),
    Category("Totals", (_GAMES, *_MAIN, _MINUTES, *_SHOOTING, *_OTHERS, _PLUS_MINUS), 0, "points"),
)


def _stage(game: NbaSummary) -> str:
    if game.status is Status.FINAL and len(game.home.periods) > QUARTERS:
        return f"Final/{quarter(len(game.home.periods))}"
    if game.status is not Status.IN_PROGRESS or not (now := game.situation) or not now.period:
        return ""
    return f"End of {quarter(now.period)}" if now.period_over else f"{quarter(now.period)} {now.clock or ''}".strip()


def _nickname(name: str) -> str:
    return "Trail Blazers" if name.endswith("Trail Blazers") else name.split()[-1]


BASKETBALL = Sport(
    league=NBA,
    credit="Official data: sportsdataverse, labelled CC BY 4.0 and made from ESPN's.",
    listing=NbaGameListing,
    view=NbaGameView,
    clubs={
        code: Club(team.name, _nickname(team.name), team.conference, team.division, team.color, team.color)
        for code, team in TEAMS.items()
    },
    game_types={
        leagues.REGULAR: "Regular season",
        leagues.PLAY_IN: "Play-in",
        leagues.POSTSEASON: "Playoffs",
        leagues.CUP_FINAL: "Cup final",
        leagues.ALL_STAR: "All-Star game",
        leagues.PRESEASON: "Preseason",
    },
    season_types=(leagues.REGULAR, leagues.PLAY_IN, leagues.POSTSEASON),
    tallies=[Tally("", "player_totals", PLAYER_LINES, NbaTotal, "points", _CATEGORIES)],
    boxes=[
        Box(
            "Player",
            PLAYER_LINES,
            (_MINUTES, *_MAIN, *_SHOOTING, *_OTHERS, _PLUS_MINUS),
            order=lambda line: (not line["starter"], -(line["minutes"] or 0)),
            played=lambda line: line["minutes"] is not None or line["points"] is not None,
        )
    ],
    points="Points",
    periods=QUARTERS,
    period_name=quarter,
    season_name=lambda season: f"{season - 1}\N{EN DASH}{season % 100:02}",
    stage=_stage,
)
