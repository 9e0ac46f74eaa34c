"""A game's parts, each declared once. Storing, reading, comparing and guarding against loss derive from this."""

from pydantic import Field

from gridwire_core.parts import GameParts, Part
from gridwire_nfl.bounds import CORRECTABLE, DRIVE_BOUNDS, LINE_BOUNDS, PLAY_BOUNDS, PLAYER_BOUNDS
from gridwire_schemas.games import Drive, Play
from gridwire_schemas.stats import Figures, PlayerFigures, PlayerLine, TeamLine

# Every touchdown is in exactly one of these.
TOUCHDOWNS = ("rushing_tds", "receiving_tds", "special_teams_tds", "def_tds", "fumble_recovery_tds")
# The checks rest on these, so a file must have them and a line must fill them.
CHECKED_STATS = (
    *("completions", "attempts", "passing_yards", "passing_tds", "carries", "rushing_yards", "rushing_tds"),
    *("receptions", "receiving_yards", "receiving_tds", "special_teams_tds", "def_tds", "fumble_recovery_tds"),
    *("fg_made", "pat_made", "rushing_2pt_conversions", "receiving_2pt_conversions", "def_safeties"),
)
TACKLES = ("def_tackles_solo", "def_tackles_with_assist", "def_tackle_assists")
_SUMS = {"def_tackles_combined": TACKLES}
_LONGS = {"fg_long": "fg_made", "pt_long": "pt_att"}
_RECOVERY_YARDS = frozenset({"fumble_recovery_yards_own", "fumble_recovery_yards_opp"})

PLAYERS = Part(
    "players",
    "player_game_stats",
    PlayerLine,
    key="player_id",
    order="player_id",
    bounds=PLAYER_BOUNDS,
    not_corrections=frozenset({"name", "position", "player_name", "position_group", "headshot_url"}),
    figures=frozenset(PlayerFigures.model_fields),
    may_drop=2,
    blank_without=_LONGS,
    usually_zero=_RECOVERY_YARDS,
    side="team",
    correctable=CORRECTABLE,
    sums=_SUMS,
    stand_ins={"name": "player_name"},
    derived=frozenset({"fantasy_points", "fantasy_points_ppr"}),
)
TEAMS = Part(
    "teams",
    "team_game_stats",
    TeamLine,
    key="team",
    order="team",
    bounds=LINE_BOUNDS,
    figures=frozenset(Figures.model_fields),
    blank_without=_LONGS,
    usually_zero=_RECOVERY_YARDS,
    side="team",
    correctable=CORRECTABLE,
    sums=_SUMS,
)
PLAYS = Part(
    "plays",
    "plays",
    Play,
    key="play_id",
    order="sequence",
    bounds=PLAY_BOUNDS,
    not_corrections=frozenset({"epa", "home_wp", "sequence"}),
    may_drop=3,
    may_blank=3,
    worked_out_from={"ydstogo": ("down",), "scorer_player_id": ("touchdown", "scoring", "play_type")},
    derived=frozenset({"drive"}),
)
DRIVES = Part(
    "drives",
    "drives",
    Drive,
    key="drive",
    order="drive",
    bounds=DRIVE_BOUNDS,
    may_drop=2,
    may_blank=3,
    worked_out_from={"end_yardline_100": ("start_yardline_100", "yards", "result")},
    derived_from="plays",
    reads=frozenset({"drive", "posteam", "qtr", "clock", "down", "yardline_100", "description"}),
)
PARTS = (TEAMS, PLAYERS, PLAYS, DRIVES)


class Parts(GameParts):
    DECLARED = PARTS

    teams: list[TeamLine] = Field(default_factory=list)
    players: list[PlayerLine] = Field(default_factory=list)
    plays: list[Play] = Field(default_factory=list)
    drives: list[Drive] = Field(default_factory=list)
