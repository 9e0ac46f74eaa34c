"""What the gateway answers with.

Written by `python -m tools` from the gateway's declarations. Do not edit.
"""

import datetime as dt
from typing import TypeAlias

from pydantic import Field

from gridwire_client.base import Model
from gridwire_client.rows import Rows

MOST_ITEMS = 1000
"""The largest page that the gateway gives."""


class Situation(Model):
    """Where a live game stands. Down, distance and spot are null between possessions."""

    qtr: int | None = None
    clock: str | None = None
    possession: str | None = None
    down: int | None = None
    ydstogo: int | None = None
    yardline_100: int | None = None
    home_timeouts: int | None = None
    away_timeouts: int | None = None
    last_play: str | None = None


class TeamStats(Model):
    """A team's totals for one game."""

    completions: int | None = None
    attempts: int | None = None
    passing_yards: int | None = None
    passing_tds: int | None = None
    passing_interceptions: int | None = None
    sacks_suffered: int | None = None
    sack_yards_lost: int | None = None
    """Negative."""
    sack_fumbles: int | None = None
    sack_fumbles_lost: int | None = None
    passing_air_yards: int | None = None
    passing_yards_after_catch: int | None = None
    passing_first_downs: int | None = None
    passing_2pt_conversions: int | None = None
    passing_10: int | None = None
    passing_16: int | None = None
    passing_20: int | None = None
    passing_40: int | None = None
    carries: int | None = None
    rushing_yards: int | None = None
    rushing_tds: int | None = None
    rushing_fumbles: int | None = None
    rushing_fumbles_lost: int | None = None
    rushing_first_downs: int | None = None
    rushing_2pt_conversions: int | None = None
    rushing_10: int | None = None
    rushing_12: int | None = None
    rushing_20: int | None = None
    rushing_40: int | None = None
    receptions: int | None = None
    targets: int | None = None
    receiving_yards: int | None = None
    receiving_tds: int | None = None
    receiving_fumbles: int | None = None
    receiving_fumbles_lost: int | None = None
    receiving_air_yards: int | None = None
    receiving_yards_after_catch: int | None = None
    receiving_first_downs: int | None = None
    receiving_2pt_conversions: int | None = None
    receiving_10: int | None = None
    receiving_16: int | None = None
    receiving_20: int | None = None
    receiving_40: int | None = None
    special_teams_tds: int | None = None
    def_tackles_solo: int | None = None
    def_tackles_with_assist: int | None = None
    def_tackle_assists: int | None = None
    def_tackles_combined: int | None = None
    """The three tackle columns added up. Gridwire's own, since a live box gives no finer split."""
    def_tackles_for_loss: int | None = None
    def_tackles_for_loss_yards: int | None = None
    def_fumbles_forced: int | None = None
    def_sacks: float | None = None
    def_sack_yards: float | None = None
    def_qb_hits: int | None = None
    def_interceptions: int | None = None
    def_interception_yards: int | None = None
    def_pass_defended: int | None = None
    def_tds: int | None = None
    def_fumbles: int | None = None
    def_safeties: int | None = None
    def_punt_blocks: int | None = None
    def_pat_blocks: int | None = None
    def_fg_blocks: int | None = None
    def_2pt_atts: int | None = None
    def_2pt_made: int | None = None
    misc_yards: int | None = None
    fumble_recovery_own: int | None = None
    fumble_recovery_yards_own: int | None = None
    fumble_recovery_opp: int | None = None
    fumble_recovery_yards_opp: int | None = None
    fumble_recovery_tds: int | None = None
    penalties: int | None = None
    penalty_yards: int | None = None
    fumbles_forced_by_opp: int | None = None
    fumbles_not_forced: int | None = None
    fumbles_out_of_bounds: int | None = None
    fumbles_total: int | None = None
    fumbles_lost_total: int | None = None
    punt_returns: int | None = None
    punt_return_yards: int | None = None
    kickoff_returns: int | None = None
    kickoff_return_yards: int | None = None
    fg_made: int | None = None
    fg_att: int | None = None
    fg_missed: int | None = None
    fg_blocked: int | None = None
    fg_long: int | None = None
    fg_made_0_19: int | None = None
    fg_made_20_29: int | None = None
    fg_made_30_39: int | None = None
    fg_made_40_49: int | None = None
    fg_made_50_59: int | None = None
    fg_made_60_: int | None = None
    fg_missed_0_19: int | None = None
    fg_missed_20_29: int | None = None
    fg_missed_30_39: int | None = None
    fg_missed_40_49: int | None = None
    fg_missed_50_59: int | None = None
    fg_missed_60_: int | None = None
    fg_made_distance: int | None = None
    fg_missed_distance: int | None = None
    fg_blocked_distance: int | None = None
    pat_made: int | None = None
    pat_att: int | None = None
    pat_missed: int | None = None
    pat_blocked: int | None = None
    gwfg_made: int | None = None
    gwfg_att: int | None = None
    gwfg_missed: int | None = None
    gwfg_blocked: int | None = None
    gwfg_distance: int | None = None
    pt_att: int | None = None
    pt_blocked: int | None = None
    pt_long: int | None = None
    pt_yards: int | None = None
    pt_inside_20: int | None = None
    pt_out_of_bounds: int | None = None
    pt_downed: int | None = None
    pt_touchback: int | None = None
    pt_fair_caught: int | None = None
    pt_returned: int | None = None
    pt_return_yards: int | None = None
    pt_return_tds: int | None = None
    pt_net_yards: int | None = None
    passing_epa: float | None = None
    passing_cpoe: float | None = None
    rushing_epa: float | None = None
    receiving_epa: float | None = None
    fg_pct: float | None = None
    pat_pct: float | None = None
    fg_made_list: str | None = None
    """Distances, separated by semicolons."""
    fg_missed_list: str | None = None
    fg_blocked_list: str | None = None
    timeouts: int | None = None


class Side(Model):
    """One team's part in a game, with its totals."""

    team: str
    score: int | None = None
    periods: list[int]
    """Points by quarter. Empty where plays are not collected."""
    moneyline: int | None = None
    stats: TeamStats | None = None


class PlayerLine(Model):
    """One player's line in one game."""

    completions: int | None = None
    attempts: int | None = None
    passing_yards: int | None = None
    passing_tds: int | None = None
    passing_interceptions: int | None = None
    sacks_suffered: int | None = None
    sack_yards_lost: int | None = None
    """Negative."""
    sack_fumbles: int | None = None
    sack_fumbles_lost: int | None = None
    passing_air_yards: int | None = None
    passing_yards_after_catch: int | None = None
    passing_first_downs: int | None = None
    passing_2pt_conversions: int | None = None
    passing_10: int | None = None
    passing_16: int | None = None
    passing_20: int | None = None
    passing_40: int | None = None
    carries: int | None = None
    rushing_yards: int | None = None
    rushing_tds: int | None = None
    rushing_fumbles: int | None = None
    rushing_fumbles_lost: int | None = None
    rushing_first_downs: int | None = None
    rushing_2pt_conversions: int | None = None
    rushing_10: int | None = None
    rushing_12: int | None = None
    rushing_20: int | None = None
    rushing_40: int | None = None
    receptions: int | None = None
    targets: int | None = None
    receiving_yards: int | None = None
    receiving_tds: int | None = None
    receiving_fumbles: int | None = None
    receiving_fumbles_lost: int | None = None
    receiving_air_yards: int | None = None
    receiving_yards_after_catch: int | None = None
    receiving_first_downs: int | None = None
    receiving_2pt_conversions: int | None = None
    receiving_10: int | None = None
    receiving_16: int | None = None
    receiving_20: int | None = None
    receiving_40: int | None = None
    special_teams_tds: int | None = None
    def_tackles_solo: int | None = None
    def_tackles_with_assist: int | None = None
    def_tackle_assists: int | None = None
    def_tackles_combined: int | None = None
    """The three tackle columns added up. Gridwire's own, since a live box gives no finer split."""
    def_tackles_for_loss: int | None = None
    def_tackles_for_loss_yards: int | None = None
    def_fumbles_forced: int | None = None
    def_sacks: float | None = None
    def_sack_yards: float | None = None
    def_qb_hits: int | None = None
    def_interceptions: int | None = None
    def_interception_yards: int | None = None
    def_pass_defended: int | None = None
    def_tds: int | None = None
    def_fumbles: int | None = None
    def_safeties: int | None = None
    def_punt_blocks: int | None = None
    def_pat_blocks: int | None = None
    def_fg_blocks: int | None = None
    def_2pt_atts: int | None = None
    def_2pt_made: int | None = None
    misc_yards: int | None = None
    fumble_recovery_own: int | None = None
    fumble_recovery_yards_own: int | None = None
    fumble_recovery_opp: int | None = None
    fumble_recovery_yards_opp: int | None = None
    fumble_recovery_tds: int | None = None
    penalties: int | None = None
    penalty_yards: int | None = None
    fumbles_forced_by_opp: int | None = None
    fumbles_not_forced: int | None = None
    fumbles_out_of_bounds: int | None = None
    fumbles_total: int | None = None
    fumbles_lost_total: int | None = None
    punt_returns: int | None = None
    punt_return_yards: int | None = None
    kickoff_returns: int | None = None
    kickoff_return_yards: int | None = None
    fg_made: int | None = None
    fg_att: int | None = None
    fg_missed: int | None = None
    fg_blocked: int | None = None
    fg_long: int | None = None
    fg_made_0_19: int | None = None
    fg_made_20_29: int | None = None
    fg_made_30_39: int | None = None
    fg_made_40_49: int | None = None
    fg_made_50_59: int | None = None
    fg_made_60_: int | None = None
    fg_missed_0_19: int | None = None
    fg_missed_20_29: int | None = None
    fg_missed_30_39: int | None = None
    fg_missed_40_49: int | None = None
    fg_missed_50_59: int | None = None
    fg_missed_60_: int | None = None
    fg_made_distance: int | None = None
    fg_missed_distance: int | None = None
    fg_blocked_distance: int | None = None
    pat_made: int | None = None
    pat_att: int | None = None
    pat_missed: int | None = None
    pat_blocked: int | None = None
    gwfg_made: int | None = None
    gwfg_att: int | None = None
    gwfg_missed: int | None = None
    gwfg_blocked: int | None = None
    gwfg_distance: int | None = None
    pt_att: int | None = None
    pt_blocked: int | None = None
    pt_long: int | None = None
    pt_yards: int | None = None
    pt_inside_20: int | None = None
    pt_out_of_bounds: int | None = None
    pt_downed: int | None = None
    pt_touchback: int | None = None
    pt_fair_caught: int | None = None
    pt_returned: int | None = None
    pt_return_yards: int | None = None
    pt_return_tds: int | None = None
    pt_net_yards: int | None = None
    passing_epa: float | None = None
    passing_cpoe: float | None = None
    rushing_epa: float | None = None
    receiving_epa: float | None = None
    fg_pct: float | None = None
    pat_pct: float | None = None
    fg_made_list: str | None = None
    """Distances, separated by semicolons."""
    fg_missed_list: str | None = None
    fg_blocked_list: str | None = None
    pacr: float | None = None
    racr: float | None = None
    target_share: float | None = None
    air_yards_share: float | None = None
    wopr: float | None = None
    player_id: str
    """The GSIS id, or `espn:<id>` on a live line whose athlete has none."""
    name: str | None = None
    position: str | None = None
    team: str
    fantasy_points: float | None = None
    fantasy_points_ppr: float | None = None
    player_name: str | None = None
    """As plays name the player, such as `P.Mahomes`."""
    position_group: str | None = None
    headshot_url: str | None = None


class Drive(Model):
    """One possession."""

    drive: int
    team: str | None = None
    result: str | None = None
    """Null while the drive is under way."""
    qtr: int | None = None
    clock: str | None = None
    start_yardline_100: int | None = None
    end_yardline_100: int | None = None
    play_count: int | None = None
    yards: int | None = None
    seconds: int | None = None


class Play(Model):
    """One row of the play-by-play."""

    sequence: int
    """The play's place in the game, from 1. Order by this, never by `play_id`."""
    play_id: int | None = None
    drive: int | None = None
    qtr: int | None = None
    """5 and up are overtime."""
    clock: str | None = None
    """Time left in the quarter, as `MM:SS`."""
    posteam: str | None = None
    down: int | None = None
    ydstogo: int | None = None
    yardline_100: int | None = None
    """Yards between the ball and the end zone that `posteam` attacks."""
    play_type: str | None = None
    description: str | None = None
    yards_gained: int | None = None
    scoring: bool | None = None
    touchdown: bool | None = None
    first_down: bool | None = None
    penalty: bool | None = None
    interception: bool | None = None
    fumble_lost: bool | None = None
    passer_player_id: str | None = None
    rusher_player_id: str | None = None
    receiver_player_id: str | None = None
    total_home_score: int | None = None
    total_away_score: int | None = None
    epa: float | None = None
    home_wp: float | None = None
    scorer_player_id: str | None = None
    """Who scored the touchdown, or made the kick."""


class Grade(Model):
    """An official result against nflverse's closing lines. Null where there was no line."""

    spread: str | None = None
    """Such as `home`, `away`, `push`."""
    spread_margin: float | None = None
    """Positive when the home team covered."""
    total: str | None = None
    """Such as `over`, `under`, `push`."""
    total_margin: float | None = None


class Game(Model):
    """The whole game."""

    schema_version: int = 1
    game_id: str
    """nflverse's id: season, week, away team and home team."""
    espn_id: str | None = None
    season: int
    week: int
    game_type: str
    """Such as `REG`, `WC`, `DIV`, `CON`, `SB`."""
    gameday: dt.date
    """The day in US Eastern time."""
    kickoff: dt.datetime | None = None
    """Null when only the day is known."""
    neutral_site: bool = False
    away_rest: int | None = None
    """Days since the team's last game."""
    home_rest: int | None = None
    div_game: int | None = None
    """1 within a division, and otherwise 0."""
    roof: str | None = None
    surface: str | None = None
    temp: int | None = None
    """Degrees Fahrenheit."""
    wind: int | None = None
    """Miles an hour."""
    away_qb_id: str | None = None
    home_qb_id: str | None = None
    away_qb_name: str | None = None
    home_qb_name: str | None = None
    away_coach: str | None = None
    home_coach: str | None = None
    referee: str | None = None
    away_spread_odds: int | None = None
    home_spread_odds: int | None = None
    under_odds: int | None = None
    over_odds: int | None = None
    stadium_id: str | None = None
    old_game_id: str | None = None
    """This and the fields after it are other providers' ids for the game."""
    gsis: str | None = None
    nfl_detail_id: str | None = None
    pfr: str | None = None
    pff: str | None = None
    ftn: str | None = None
    superseded_by: str | None = None
    """The game's id since it moved to another week."""
    stadium: str | None = None
    spread_line: float | None = None
    """Positive when the home team is favoured."""
    total_line: float | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The nflverse release that last changed the game."""
    version: int = 0
    """Rises with every change, across the `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The league's weekly stat corrections are in."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo or a replay."""
    situation: Situation | None = None
    home: Side
    away: Side
    players: Rows[PlayerLine]
    drives: Rows[Drive]
    plays: Rows[Play]
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""
    grade: Grade | None = None


class SideSummary(Model):
    """One team's part in a game."""

    team: str
    score: int | None = None
    periods: list[int]
    """Points by quarter. Empty where plays are not collected."""
    moneyline: int | None = None


class GameListing(Model):
    """A game without its box score and plays."""

    game_id: str
    """nflverse's id: season, week, away team and home team."""
    espn_id: str | None = None
    season: int
    week: int
    game_type: str
    """Such as `REG`, `WC`, `DIV`, `CON`, `SB`."""
    gameday: dt.date
    """The day in US Eastern time."""
    kickoff: dt.datetime | None = None
    """Null when only the day is known."""
    neutral_site: bool = False
    away_rest: int | None = None
    """Days since the team's last game."""
    home_rest: int | None = None
    div_game: int | None = None
    """1 within a division, and otherwise 0."""
    roof: str | None = None
    surface: str | None = None
    temp: int | None = None
    """Degrees Fahrenheit."""
    wind: int | None = None
    """Miles an hour."""
    away_qb_id: str | None = None
    home_qb_id: str | None = None
    away_qb_name: str | None = None
    home_qb_name: str | None = None
    away_coach: str | None = None
    home_coach: str | None = None
    referee: str | None = None
    away_spread_odds: int | None = None
    home_spread_odds: int | None = None
    under_odds: int | None = None
    over_odds: int | None = None
    stadium_id: str | None = None
    old_game_id: str | None = None
    """This and the fields after it are other providers' ids for the game."""
    gsis: str | None = None
    nfl_detail_id: str | None = None
    pfr: str | None = None
    pff: str | None = None
    ftn: str | None = None
    superseded_by: str | None = None
    """The game's id since it moved to another week."""
    stadium: str | None = None
    spread_line: float | None = None
    """Positive when the home team is favoured."""
    total_line: float | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The nflverse release that last changed the game."""
    version: int = 0
    """Rises with every change, across the `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The league's weekly stat corrections are in."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo or a replay."""
    situation: Situation | None = None
    home: SideSummary
    away: SideSummary
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""
    grade: Grade | None = None


class GameVersion(Model):
    """A stable game as it was announced, without its box score and plays."""

    game_id: str
    """nflverse's id: season, week, away team and home team."""
    espn_id: str | None = None
    season: int
    week: int
    game_type: str
    """Such as `REG`, `WC`, `DIV`, `CON`, `SB`."""
    gameday: dt.date
    """The day in US Eastern time."""
    kickoff: dt.datetime | None = None
    """Null when only the day is known."""
    neutral_site: bool = False
    away_rest: int | None = None
    """Days since the team's last game."""
    home_rest: int | None = None
    div_game: int | None = None
    """1 within a division, and otherwise 0."""
    roof: str | None = None
    surface: str | None = None
    temp: int | None = None
    """Degrees Fahrenheit."""
    wind: int | None = None
    """Miles an hour."""
    away_qb_id: str | None = None
    home_qb_id: str | None = None
    away_qb_name: str | None = None
    home_qb_name: str | None = None
    away_coach: str | None = None
    home_coach: str | None = None
    referee: str | None = None
    away_spread_odds: int | None = None
    home_spread_odds: int | None = None
    under_odds: int | None = None
    over_odds: int | None = None
    stadium_id: str | None = None
    old_game_id: str | None = None
    """This and the fields after it are other providers' ids for the game."""
    gsis: str | None = None
    nfl_detail_id: str | None = None
    pfr: str | None = None
    pff: str | None = None
    ftn: str | None = None
    superseded_by: str | None = None
    """The game's id since it moved to another week."""
    stadium: str | None = None
    spread_line: float | None = None
    """Positive when the home team is favoured."""
    total_line: float | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The nflverse release that last changed the game."""
    version: int = 0
    """Rises with every change, across the `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The league's weekly stat corrections are in."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo or a replay."""
    situation: Situation | None = None
    home: SideSummary
    away: SideSummary
    recorded_at: dt.datetime
    """Pass it as `known_at` for the whole of this version."""


class FieldChange(Model):
    """One field of one row. A row that came or went lists its non-zero fields against null."""

    part: str
    """Such as `result`, `teams`, `players`, `plays`, `drives`."""
    key: str
    """The team, player id, play id or drive number. For the result, `game`."""
    kind: str
    """Such as `changed`, `added`, `removed`."""
    field: str | None = None
    """Null for a row that came or went with nothing but zeros."""
    before: bool | int | float | str | None = None
    after: bool | int | float | str | None = None


class Correction(Model):
    """The difference between one revision of an NFL game and the one before."""

    schema_version: int = 1
    game_id: str
    revision: int
    version: int
    release_id: str
    corrected_at: dt.datetime
    cause: str
    """Upstream changed its data, Gridwire changed how it reads it, or a missing part arrived. Such as `upstream`,
    `mapping`, `completed`.
    """
    whole_parts: list[str]
    """Parts that arrived whole, which are named and not listed field by field."""
    changes: Rows[FieldChange]
    """At most 200."""
    total_changes: int


class NumberedLine(Model):
    """One step in a game's line history."""

    book: str | None = None
    spread_line: float | None = None
    """Positive when the home team is favoured."""
    total_line: float | None = None
    away_moneyline: int | None = None
    home_moneyline: int | None = None
    provider: str
    """Such as `nflverse`, `espn`."""
    first_seen_at: dt.datetime
    number: int
    """Counts the game's lines from 1, in the order that they were stored."""


class WholePlay(Model):
    """An official play, under nflverse's names."""

    sequence: int | None = None
    play_id: int | None = None
    drive_play_id_started: int | None = None
    drive_play_id_ended: int | None = None
    old_game_id: str | None = None
    game_date: dt.date | None = None
    desc: str | None = None
    weather: str | None = None
    week: int | None = None
    yardline_100: int | None = None
    quarter_seconds_remaining: int | None = None
    half_seconds_remaining: int | None = None
    game_seconds_remaining: int | None = None
    quarter_end: int | None = None
    drive: int | None = None
    sp: int | None = None
    qtr: int | None = None
    down: int | None = None
    goal_to_go: int | None = None
    ydstogo: int | None = None
    ydsnet: int | None = None
    yards_gained: int | None = None
    shotgun: int | None = None
    no_huddle: int | None = None
    qb_dropback: int | None = None
    qb_kneel: int | None = None
    qb_spike: int | None = None
    qb_scramble: int | None = None
    air_yards: int | None = None
    yards_after_catch: int | None = None
    kick_distance: int | None = None
    home_timeouts_remaining: int | None = None
    away_timeouts_remaining: int | None = None
    timeout: int | None = None
    posteam_timeouts_remaining: int | None = None
    defteam_timeouts_remaining: int | None = None
    total_home_score: int | None = None
    total_away_score: int | None = None
    posteam_score: int | None = None
    defteam_score: int | None = None
    score_differential: int | None = None
    posteam_score_post: int | None = None
    defteam_score_post: int | None = None
    score_differential_post: int | None = None
    punt_blocked: int | None = None
    first_down_rush: int | None = None
    first_down_pass: int | None = None
    first_down_penalty: int | None = None
    third_down_converted: int | None = None
    third_down_failed: int | None = None
    fourth_down_converted: int | None = None
    fourth_down_failed: int | None = None
    incomplete_pass: int | None = None
    touchback: int | None = None
    interception: int | None = None
    punt_inside_twenty: int | None = None
    punt_in_endzone: int | None = None
    punt_out_of_bounds: int | None = None
    punt_downed: int | None = None
    punt_fair_catch: int | None = None
    kickoff_inside_twenty: int | None = None
    kickoff_in_endzone: int | None = None
    kickoff_out_of_bounds: int | None = None
    kickoff_downed: int | None = None
    kickoff_fair_catch: int | None = None
    fumble_forced: int | None = None
    fumble_not_forced: int | None = None
    fumble_out_of_bounds: int | None = None
    solo_tackle: int | None = None
    safety: int | None = None
    penalty: int | None = None
    tackled_for_loss: int | None = None
    fumble_lost: int | None = None
    own_kickoff_recovery: int | None = None
    own_kickoff_recovery_td: int | None = None
    qb_hit: int | None = None
    rush_attempt: int | None = None
    pass_attempt: int | None = None
    sack: int | None = None
    touchdown: int | None = None
    pass_touchdown: int | None = None
    rush_touchdown: int | None = None
    return_touchdown: int | None = None
    extra_point_attempt: int | None = None
    two_point_attempt: int | None = None
    field_goal_attempt: int | None = None
    kickoff_attempt: int | None = None
    punt_attempt: int | None = None
    fumble: int | None = None
    complete_pass: int | None = None
    assist_tackle: int | None = None
    lateral_reception: int | None = None
    lateral_rush: int | None = None
    lateral_return: int | None = None
    lateral_recovery: int | None = None
    passing_yards: int | None = None
    receiving_yards: int | None = None
    rushing_yards: int | None = None
    lateral_receiving_yards: int | None = None
    lateral_rushing_yards: int | None = None
    tackle_with_assist: int | None = None
    fumble_recovery_1_yards: int | None = None
    fumble_recovery_2_yards: int | None = None
    return_yards: int | None = None
    penalty_yards: int | None = None
    replay_or_challenge: int | None = None
    defensive_two_point_attempt: int | None = None
    defensive_two_point_conv: int | None = None
    defensive_extra_point_attempt: int | None = None
    defensive_extra_point_conv: int | None = None
    season: int | None = None
    series: int | None = None
    series_success: int | None = None
    play_deleted: int | None = None
    special_teams_play: int | None = None
    fixed_drive: int | None = None
    drive_play_count: int | None = None
    drive_first_downs: int | None = None
    drive_inside20: int | None = None
    drive_ended_with_score: int | None = None
    drive_quarter_start: int | None = None
    drive_quarter_end: int | None = None
    drive_yards_penalized: int | None = None
    away_score: int | None = None
    home_score: int | None = None
    result: int | None = None
    total: int | None = None
    div_game: int | None = None
    temp: int | None = None
    wind: int | None = None
    aborted_play: int | None = None
    success: int | None = None
    passer_jersey_number: int | None = None
    rusher_jersey_number: int | None = None
    receiver_jersey_number: int | None = None
    pass_: int | None = Field(default=None, alias="pass")
    rush: int | None = None
    first_down: int | None = None
    special: int | None = None
    play: int | None = None
    jersey_number: int | None = None
    out_of_bounds: int | None = None
    home_opening_kickoff: int | None = None
    no_score_prob: float | None = None
    opp_fg_prob: float | None = None
    opp_safety_prob: float | None = None
    opp_td_prob: float | None = None
    fg_prob: float | None = None
    safety_prob: float | None = None
    td_prob: float | None = None
    extra_point_prob: float | None = None
    two_point_conversion_prob: float | None = None
    ep: float | None = None
    epa: float | None = None
    total_home_epa: float | None = None
    total_away_epa: float | None = None
    total_home_rush_epa: float | None = None
    total_away_rush_epa: float | None = None
    total_home_pass_epa: float | None = None
    total_away_pass_epa: float | None = None
    air_epa: float | None = None
    yac_epa: float | None = None
    comp_air_epa: float | None = None
    comp_yac_epa: float | None = None
    total_home_comp_air_epa: float | None = None
    total_away_comp_air_epa: float | None = None
    total_home_comp_yac_epa: float | None = None
    total_away_comp_yac_epa: float | None = None
    total_home_raw_air_epa: float | None = None
    total_away_raw_air_epa: float | None = None
    total_home_raw_yac_epa: float | None = None
    total_away_raw_yac_epa: float | None = None
    wp: float | None = None
    def_wp: float | None = None
    home_wp: float | None = None
    away_wp: float | None = None
    wpa: float | None = None
    vegas_wpa: float | None = None
    vegas_home_wpa: float | None = None
    home_wp_post: float | None = None
    away_wp_post: float | None = None
    vegas_wp: float | None = None
    vegas_home_wp: float | None = None
    total_home_rush_wpa: float | None = None
    total_away_rush_wpa: float | None = None
    total_home_pass_wpa: float | None = None
    total_away_pass_wpa: float | None = None
    air_wpa: float | None = None
    yac_wpa: float | None = None
    comp_air_wpa: float | None = None
    comp_yac_wpa: float | None = None
    total_home_comp_air_wpa: float | None = None
    total_away_comp_air_wpa: float | None = None
    total_home_comp_yac_wpa: float | None = None
    total_away_comp_yac_wpa: float | None = None
    total_home_raw_air_wpa: float | None = None
    total_away_raw_air_wpa: float | None = None
    total_home_raw_yac_wpa: float | None = None
    total_away_raw_yac_wpa: float | None = None
    cp: float | None = None
    cpoe: float | None = None
    order_sequence: float | None = None
    spread_line: float | None = None
    total_line: float | None = None
    qb_epa: float | None = None
    xyac_epa: float | None = None
    xyac_mean_yardage: float | None = None
    xyac_median_yardage: float | None = None
    xyac_success: float | None = None
    xyac_fd: float | None = None
    xpass: float | None = None
    pass_oe: float | None = None
    game_id: str | None = None
    home_team: str | None = None
    away_team: str | None = None
    season_type: str | None = None
    posteam: str | None = None
    posteam_type: str | None = None
    defteam: str | None = None
    side_of_field: str | None = None
    game_half: str | None = None
    time: str | None = None
    yrdln: str | None = None
    play_type: str | None = None
    pass_length: str | None = None
    pass_location: str | None = None
    run_location: str | None = None
    run_gap: str | None = None
    field_goal_result: str | None = None
    extra_point_result: str | None = None
    two_point_conv_result: str | None = None
    timeout_team: str | None = None
    td_team: str | None = None
    td_player_name: str | None = None
    td_player_id: str | None = None
    passer_player_id: str | None = None
    passer_player_name: str | None = None
    receiver_player_id: str | None = None
    receiver_player_name: str | None = None
    rusher_player_id: str | None = None
    rusher_player_name: str | None = None
    lateral_receiver_player_id: str | None = None
    lateral_receiver_player_name: str | None = None
    lateral_rusher_player_id: str | None = None
    lateral_rusher_player_name: str | None = None
    lateral_sack_player_id: str | None = None
    lateral_sack_player_name: str | None = None
    interception_player_id: str | None = None
    interception_player_name: str | None = None
    lateral_interception_player_id: str | None = None
    lateral_interception_player_name: str | None = None
    punt_returner_player_id: str | None = None
    punt_returner_player_name: str | None = None
    lateral_punt_returner_player_id: str | None = None
    lateral_punt_returner_player_name: str | None = None
    kickoff_returner_player_name: str | None = None
    kickoff_returner_player_id: str | None = None
    lateral_kickoff_returner_player_id: str | None = None
    lateral_kickoff_returner_player_name: str | None = None
    punter_player_id: str | None = None
    punter_player_name: str | None = None
    kicker_player_name: str | None = None
    kicker_player_id: str | None = None
    own_kickoff_recovery_player_id: str | None = None
    own_kickoff_recovery_player_name: str | None = None
    blocked_player_id: str | None = None
    blocked_player_name: str | None = None
    tackle_for_loss_1_player_id: str | None = None
    tackle_for_loss_1_player_name: str | None = None
    tackle_for_loss_2_player_id: str | None = None
    tackle_for_loss_2_player_name: str | None = None
    qb_hit_1_player_id: str | None = None
    qb_hit_1_player_name: str | None = None
    qb_hit_2_player_id: str | None = None
    qb_hit_2_player_name: str | None = None
    forced_fumble_player_1_team: str | None = None
    forced_fumble_player_1_player_id: str | None = None
    forced_fumble_player_1_player_name: str | None = None
    forced_fumble_player_2_team: str | None = None
    forced_fumble_player_2_player_id: str | None = None
    forced_fumble_player_2_player_name: str | None = None
    solo_tackle_1_team: str | None = None
    solo_tackle_2_team: str | None = None
    solo_tackle_1_player_id: str | None = None
    solo_tackle_2_player_id: str | None = None
    solo_tackle_1_player_name: str | None = None
    solo_tackle_2_player_name: str | None = None
    assist_tackle_1_player_id: str | None = None
    assist_tackle_1_player_name: str | None = None
    assist_tackle_1_team: str | None = None
    assist_tackle_2_player_id: str | None = None
    assist_tackle_2_player_name: str | None = None
    assist_tackle_2_team: str | None = None
    assist_tackle_3_player_id: str | None = None
    assist_tackle_3_player_name: str | None = None
    assist_tackle_3_team: str | None = None
    assist_tackle_4_player_id: str | None = None
    assist_tackle_4_player_name: str | None = None
    assist_tackle_4_team: str | None = None
    tackle_with_assist_1_player_id: str | None = None
    tackle_with_assist_1_player_name: str | None = None
    tackle_with_assist_1_team: str | None = None
    tackle_with_assist_2_player_id: str | None = None
    tackle_with_assist_2_player_name: str | None = None
    tackle_with_assist_2_team: str | None = None
    pass_defense_1_player_id: str | None = None
    pass_defense_1_player_name: str | None = None
    pass_defense_2_player_id: str | None = None
    pass_defense_2_player_name: str | None = None
    fumbled_1_team: str | None = None
    fumbled_1_player_id: str | None = None
    fumbled_1_player_name: str | None = None
    fumbled_2_player_id: str | None = None
    fumbled_2_player_name: str | None = None
    fumbled_2_team: str | None = None
    fumble_recovery_1_team: str | None = None
    fumble_recovery_1_player_id: str | None = None
    fumble_recovery_1_player_name: str | None = None
    fumble_recovery_2_team: str | None = None
    fumble_recovery_2_player_id: str | None = None
    fumble_recovery_2_player_name: str | None = None
    sack_player_id: str | None = None
    sack_player_name: str | None = None
    half_sack_1_player_id: str | None = None
    half_sack_1_player_name: str | None = None
    half_sack_2_player_id: str | None = None
    half_sack_2_player_name: str | None = None
    return_team: str | None = None
    penalty_team: str | None = None
    penalty_player_id: str | None = None
    penalty_player_name: str | None = None
    replay_or_challenge_result: str | None = None
    penalty_type: str | None = None
    safety_player_name: str | None = None
    safety_player_id: str | None = None
    series_result: str | None = None
    start_time: str | None = None
    time_of_day: str | None = None
    stadium: str | None = None
    nfl_api_id: str | None = None
    play_clock: str | None = None
    play_type_nfl: str | None = None
    st_play_type: str | None = None
    end_clock_time: str | None = None
    end_yard_line: str | None = None
    fixed_drive_result: str | None = None
    drive_real_start_time: str | None = None
    drive_time_of_possession: str | None = None
    drive_start_transition: str | None = None
    drive_end_transition: str | None = None
    drive_game_clock_start: str | None = None
    drive_game_clock_end: str | None = None
    drive_start_yard_line: str | None = None
    drive_end_yard_line: str | None = None
    location: str | None = None
    roof: str | None = None
    surface: str | None = None
    home_coach: str | None = None
    away_coach: str | None = None
    stadium_id: str | None = None
    game_stadium: str | None = None
    passer: str | None = None
    rusher: str | None = None
    receiver: str | None = None
    passer_id: str | None = None
    rusher_id: str | None = None
    receiver_id: str | None = None
    name: str | None = None
    id: str | None = None
    fantasy_player_name: str | None = None
    fantasy_player_id: str | None = None
    fantasy: str | None = None
    fantasy_id: str | None = None


class Appearance(Model):
    """Whether a player took part in a game."""

    game_id: str
    player_id: str
    name: str | None = None
    position: str | None = None
    team: str
    status: str
    """Such as `played`, `inactive`, `did_not_play`, `unknown`."""
    basis: str
    """`live` where it rests on ESPN's word, which is never grounds for paying out. Such as `schedule`, `live`,
    `official`.
    """
    has_line: bool
    offense_snaps: int | None = None
    defense_snaps: int | None = None
    st_snaps: int | None = None


class Player(Model):
    """A person in nflverse's register of players, or in its rosters or box scores."""

    player_id: str
    name: str | None = None
    position: str | None = None
    latest_team: str | None = None
    espn_id: str | None = None
    birth_date: dt.date | None = None
    college: str | None = None
    rookie_season: int | None = None
    last_season: int | None = None
    headshot_url: str | None = None
    height: int | None = None
    """Inches."""
    weight: int | None = None
    """Pounds."""
    draft_year: int | None = None
    draft_round: int | None = None
    draft_pick: int | None = None
    draft_team: str | None = None
    pfr_id: str | None = None
    pff_id: str | None = None
    otc_id: str | None = None
    nfl_id: str | None = None
    ids: dict[str, list[str]]
    """Other providers' ids, such as `sleeper`. A few players have two of one provider."""


class GameLogLine(Model):
    """A player's official line in one game."""

    game_id: str
    season: int
    week: int
    game_type: str
    """Such as `REG`, `WC`, `DIV`, `CON`, `SB`."""
    gameday: dt.date
    opponent: str
    at_home: bool
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    completions: int | None = None
    attempts: int | None = None
    passing_yards: int | None = None
    passing_tds: int | None = None
    passing_interceptions: int | None = None
    sacks_suffered: int | None = None
    sack_yards_lost: int | None = None
    """Negative."""
    sack_fumbles: int | None = None
    sack_fumbles_lost: int | None = None
    passing_air_yards: int | None = None
    passing_yards_after_catch: int | None = None
    passing_first_downs: int | None = None
    passing_2pt_conversions: int | None = None
    passing_10: int | None = None
    passing_16: int | None = None
    passing_20: int | None = None
    passing_40: int | None = None
    carries: int | None = None
    rushing_yards: int | None = None
    rushing_tds: int | None = None
    rushing_fumbles: int | None = None
    rushing_fumbles_lost: int | None = None
    rushing_first_downs: int | None = None
    rushing_2pt_conversions: int | None = None
    rushing_10: int | None = None
    rushing_12: int | None = None
    rushing_20: int | None = None
    rushing_40: int | None = None
    receptions: int | None = None
    targets: int | None = None
    receiving_yards: int | None = None
    receiving_tds: int | None = None
    receiving_fumbles: int | None = None
    receiving_fumbles_lost: int | None = None
    receiving_air_yards: int | None = None
    receiving_yards_after_catch: int | None = None
    receiving_first_downs: int | None = None
    receiving_2pt_conversions: int | None = None
    receiving_10: int | None = None
    receiving_16: int | None = None
    receiving_20: int | None = None
    receiving_40: int | None = None
    special_teams_tds: int | None = None
    def_tackles_solo: int | None = None
    def_tackles_with_assist: int | None = None
    def_tackle_assists: int | None = None
    def_tackles_combined: int | None = None
    """The three tackle columns added up. Gridwire's own, since a live box gives no finer split."""
    def_tackles_for_loss: int | None = None
    def_tackles_for_loss_yards: int | None = None
    def_fumbles_forced: int | None = None
    def_sacks: float | None = None
    def_sack_yards: float | None = None
    def_qb_hits: int | None = None
    def_interceptions: int | None = None
    def_interception_yards: int | None = None
    def_pass_defended: int | None = None
    def_tds: int | None = None
    def_fumbles: int | None = None
    def_safeties: int | None = None
    def_punt_blocks: int | None = None
    def_pat_blocks: int | None = None
    def_fg_blocks: int | None = None
    def_2pt_atts: int | None = None
    def_2pt_made: int | None = None
    misc_yards: int | None = None
    fumble_recovery_own: int | None = None
    fumble_recovery_yards_own: int | None = None
    fumble_recovery_opp: int | None = None
    fumble_recovery_yards_opp: int | None = None
    fumble_recovery_tds: int | None = None
    penalties: int | None = None
    penalty_yards: int | None = None
    fumbles_forced_by_opp: int | None = None
    fumbles_not_forced: int | None = None
    fumbles_out_of_bounds: int | None = None
    fumbles_total: int | None = None
    fumbles_lost_total: int | None = None
    punt_returns: int | None = None
    punt_return_yards: int | None = None
    kickoff_returns: int | None = None
    kickoff_return_yards: int | None = None
    fg_made: int | None = None
    fg_att: int | None = None
    fg_missed: int | None = None
    fg_blocked: int | None = None
    fg_long: int | None = None
    fg_made_0_19: int | None = None
    fg_made_20_29: int | None = None
    fg_made_30_39: int | None = None
    fg_made_40_49: int | None = None
    fg_made_50_59: int | None = None
    fg_made_60_: int | None = None
    fg_missed_0_19: int | None = None
    fg_missed_20_29: int | None = None
    fg_missed_30_39: int | None = None
    fg_missed_40_49: int | None = None
    fg_missed_50_59: int | None = None
    fg_missed_60_: int | None = None
    fg_made_distance: int | None = None
    fg_missed_distance: int | None = None
    fg_blocked_distance: int | None = None
    pat_made: int | None = None
    pat_att: int | None = None
    pat_missed: int | None = None
    pat_blocked: int | None = None
    gwfg_made: int | None = None
    gwfg_att: int | None = None
    gwfg_missed: int | None = None
    gwfg_blocked: int | None = None
    gwfg_distance: int | None = None
    pt_att: int | None = None
    pt_blocked: int | None = None
    pt_long: int | None = None
    pt_yards: int | None = None
    pt_inside_20: int | None = None
    pt_out_of_bounds: int | None = None
    pt_downed: int | None = None
    pt_touchback: int | None = None
    pt_fair_caught: int | None = None
    pt_returned: int | None = None
    pt_return_yards: int | None = None
    pt_return_tds: int | None = None
    pt_net_yards: int | None = None
    passing_epa: float | None = None
    passing_cpoe: float | None = None
    rushing_epa: float | None = None
    receiving_epa: float | None = None
    fg_pct: float | None = None
    pat_pct: float | None = None
    fg_made_list: str | None = None
    """Distances, separated by semicolons."""
    fg_missed_list: str | None = None
    fg_blocked_list: str | None = None
    pacr: float | None = None
    racr: float | None = None
    target_share: float | None = None
    air_yards_share: float | None = None
    wopr: float | None = None
    player_id: str
    """The GSIS id, or `espn:<id>` on a live line whose athlete has none."""
    name: str | None = None
    position: str | None = None
    team: str
    fantasy_points: float | None = None
    fantasy_points_ppr: float | None = None
    player_name: str | None = None
    """As plays name the player, such as `P.Mahomes`."""
    position_group: str | None = None
    headshot_url: str | None = None


class Team(Model):
    """A team code and what it stands for."""

    team: str
    name: str | None = None
    nickname: str | None = None
    conference: str | None = None
    division: str | None = None
    """As it is today, whatever the season."""
    color: str | None = None
    alternate_color: str | None = None


class FantasyLine(Model):
    """A player's or a defense's fantasy points in one game."""

    rank: int
    """Equal points share a rank."""
    player_id: str | None = None
    """Null for a team's defense."""
    name: str | None = None
    position: str | None = None
    """`DST` for a team's defense."""
    team: str
    opponent: str
    game_id: str
    season: int
    week: int
    status: str
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    basis: str
    """Such as `schedule`, `live`, `official`."""
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    stale: bool
    settled: bool
    points: float
    """From the stats that are known, to the hundredth."""
    by_stat: dict[str, float]
    """What each stat gave, where that is not zero."""
    unknown: list[str]
    """The stats that the rules count, and that are not known."""


class Total(Model):
    """A player's season. Counting stats are added up, a long is the longest, and there are no rates."""

    rank: int
    """By the sorted stat. Equal figures share a rank."""
    player_id: str
    name: str | None = None
    position: str | None = None
    team: str
    """The latest of `teams`."""
    teams: list[str]
    season: int
    season_type: str
    """Such as `REG`, `POST`, `ALL`."""
    games: int
    """Games in which the player has a line. One who played and recorded no stat has none."""
    games_played: int | None = None
    """Games with a line or a snap. Null while he may have played in another."""
    incomplete_games: list[str]
    """Games of the player's teams that are missing or in doubt, so that these totals may be off."""
    fantasy_points: float | None = None
    fantasy_points_ppr: float | None = None
    passing_epa: float | None = None
    rushing_epa: float | None = None
    receiving_epa: float | None = None
    completions: int | None = None
    attempts: int | None = None
    passing_yards: int | None = None
    passing_tds: int | None = None
    passing_interceptions: int | None = None
    sacks_suffered: int | None = None
    sack_yards_lost: int | None = None
    """Negative."""
    sack_fumbles: int | None = None
    sack_fumbles_lost: int | None = None
    passing_air_yards: int | None = None
    passing_yards_after_catch: int | None = None
    passing_first_downs: int | None = None
    passing_2pt_conversions: int | None = None
    passing_10: int | None = None
    passing_16: int | None = None
    passing_20: int | None = None
    passing_40: int | None = None
    carries: int | None = None
    rushing_yards: int | None = None
    rushing_tds: int | None = None
    rushing_fumbles: int | None = None
    rushing_fumbles_lost: int | None = None
    rushing_first_downs: int | None = None
    rushing_2pt_conversions: int | None = None
    rushing_10: int | None = None
    rushing_12: int | None = None
    rushing_20: int | None = None
    rushing_40: int | None = None
    receptions: int | None = None
    targets: int | None = None
    receiving_yards: int | None = None
    receiving_tds: int | None = None
    receiving_fumbles: int | None = None
    receiving_fumbles_lost: int | None = None
    receiving_air_yards: int | None = None
    receiving_yards_after_catch: int | None = None
    receiving_first_downs: int | None = None
    receiving_2pt_conversions: int | None = None
    receiving_10: int | None = None
    receiving_16: int | None = None
    receiving_20: int | None = None
    receiving_40: int | None = None
    special_teams_tds: int | None = None
    def_tackles_solo: int | None = None
    def_tackles_with_assist: int | None = None
    def_tackle_assists: int | None = None
    def_tackles_combined: int | None = None
    """The three tackle columns added up. Gridwire's own, since a live box gives no finer split."""
    def_tackles_for_loss: int | None = None
    def_tackles_for_loss_yards: int | None = None
    def_fumbles_forced: int | None = None
    def_sacks: float | None = None
    def_sack_yards: float | None = None
    def_qb_hits: int | None = None
    def_interceptions: int | None = None
    def_interception_yards: int | None = None
    def_pass_defended: int | None = None
    def_tds: int | None = None
    def_fumbles: int | None = None
    def_safeties: int | None = None
    def_punt_blocks: int | None = None
    def_pat_blocks: int | None = None
    def_fg_blocks: int | None = None
    def_2pt_atts: int | None = None
    def_2pt_made: int | None = None
    misc_yards: int | None = None
    fumble_recovery_own: int | None = None
    fumble_recovery_yards_own: int | None = None
    fumble_recovery_opp: int | None = None
    fumble_recovery_yards_opp: int | None = None
    fumble_recovery_tds: int | None = None
    penalties: int | None = None
    penalty_yards: int | None = None
    fumbles_forced_by_opp: int | None = None
    fumbles_not_forced: int | None = None
    fumbles_out_of_bounds: int | None = None
    fumbles_total: int | None = None
    fumbles_lost_total: int | None = None
    punt_returns: int | None = None
    punt_return_yards: int | None = None
    kickoff_returns: int | None = None
    kickoff_return_yards: int | None = None
    fg_made: int | None = None
    fg_att: int | None = None
    fg_missed: int | None = None
    fg_blocked: int | None = None
    fg_long: int | None = None
    fg_made_0_19: int | None = None
    fg_made_20_29: int | None = None
    fg_made_30_39: int | None = None
    fg_made_40_49: int | None = None
    fg_made_50_59: int | None = None
    fg_made_60_: int | None = None
    fg_missed_0_19: int | None = None
    fg_missed_20_29: int | None = None
    fg_missed_30_39: int | None = None
    fg_missed_40_49: int | None = None
    fg_missed_50_59: int | None = None
    fg_missed_60_: int | None = None
    fg_made_distance: int | None = None
    fg_missed_distance: int | None = None
    fg_blocked_distance: int | None = None
    pat_made: int | None = None
    pat_att: int | None = None
    pat_missed: int | None = None
    pat_blocked: int | None = None
    gwfg_made: int | None = None
    gwfg_att: int | None = None
    gwfg_missed: int | None = None
    gwfg_blocked: int | None = None
    gwfg_distance: int | None = None
    pt_att: int | None = None
    pt_blocked: int | None = None
    pt_long: int | None = None
    pt_yards: int | None = None
    pt_inside_20: int | None = None
    pt_out_of_bounds: int | None = None
    pt_downed: int | None = None
    pt_touchback: int | None = None
    pt_fair_caught: int | None = None
    pt_returned: int | None = None
    pt_return_yards: int | None = None
    pt_return_tds: int | None = None
    pt_net_yards: int | None = None


class Standing(Model):
    """A team's regular-season record."""

    season: int
    rank: int
    """By win percentage across the league. Equal records share a rank, and no tiebreak is applied."""
    team: str
    name: str | None = None
    wins: int
    losses: int
    ties: int
    win_percentage: float | None = None
    points_for: int
    points_against: int
    incomplete_games: list[str]
    conference: str | None = None
    """Null before 2002, as are all the fields after it."""
    division: str | None = None
    division_rank: int | None = None
    conference_rank: int | None = None
    """Division winners come first."""
    seed: int | None = None
    """Null outside the playoff places, and in a conference whose seeds hang on an `unresolved` tie."""
    tiebreak: str | None = None
    """`division_tiebreak`, or else `conference_tiebreak`."""
    division_tiebreak: str | None = None
    """The step that gave `division_rank`, or `unresolved`. Null where the record alone did."""
    conference_tiebreak: str | None = None
    """The same for `conference_rank`."""


class RosterEntry(Model):
    """A player on a team's roster in a week."""

    player_id: str | None = None
    season: int | None = None
    week: int | None = None
    team: str | None = None
    gsis_id: str | None = None
    game_type: str | None = None
    status: str | None = None
    status_description_abbr: str | None = None
    full_name: str | None = None
    first_name: str | None = None
    last_name: str | None = None
    football_name: str | None = None
    position: str | None = None
    depth_chart_position: str | None = None
    ngs_position: str | None = None
    jersey_number: int | None = None
    height: int | None = None
    weight: int | None = None
    years_exp: int | None = None
    entry_year: int | None = None
    rookie_year: int | None = None
    draft_number: int | None = None
    birth_date: dt.date | None = None
    draft_club: str | None = None
    college: str | None = None
    headshot_url: str | None = None
    espn_id: str | None = None
    yahoo_id: str | None = None
    rotowire_id: str | None = None
    pff_id: str | None = None
    fantasy_data_id: str | None = None
    sleeper_id: str | None = None
    gsis_it_id: str | None = None
    sportradar_id: str | None = None
    pfr_id: str | None = None
    esb_id: str | None = None
    smart_id: str | None = None


class SnapCount(Model):
    """A player's snaps in a game."""

    player_id: str | None = None
    team_is_whole: bool | None = None
    game_id: str | None = None
    pfr_game_id: str | None = None
    game_type: str | None = None
    season: int | None = None
    week: int | None = None
    pfr_player_id: str | None = None
    player: str | None = None
    position: str | None = None
    team: str | None = None
    opponent: str | None = None
    offense_snaps: int | None = None
    defense_snaps: int | None = None
    st_snaps: int | None = None
    offense_pct: float | None = None
    defense_pct: float | None = None
    st_pct: float | None = None


class DepthSlot(Model):
    """A slot on a team's chart: in a week to 2024, and since then from `dt`."""

    player_id: str | None = None
    slot: str | None = None
    depth: int | None = None
    dt_: dt.datetime | None = Field(default=None, alias="dt")
    team: str | None = None
    gsis_id: str | None = None
    espn_id: str | None = None
    pos_grp_id: str | None = None
    pos_id: str | None = None
    player_name: str | None = None
    pos_grp: str | None = None
    pos_name: str | None = None
    pos_abb: str | None = None
    pos_slot: int | None = None
    pos_rank: int | None = None
    season: int | None = None
    week: int | None = None
    club_code: str | None = None
    game_type: str | None = None
    formation: str | None = None
    depth_position: str | None = None
    position: str | None = None
    full_name: str | None = None
    first_name: str | None = None
    last_name: str | None = None
    football_name: str | None = None
    elias_id: str | None = None
    depth_team: int | None = None
    jersey_number: int | None = None
    until: dt.datetime | None = None


class ChartedPlay(Model):
    """FTN Data via nflverse, under CC BY-SA 4.0."""

    game_id: str | None = None
    play_id: int | None = None
    nflverse_game_id: str | None = None
    nflverse_play_id: int | None = None
    ftn_game_id: int | None = None
    ftn_play_id: int | None = None
    season: int | None = None
    week: int | None = None
    n_offense_backfield: int | None = None
    n_defense_box: int | None = None
    n_blitzers: int | None = None
    n_pass_rushers: int | None = None
    starting_hash: str | None = None
    qb_location: str | None = None
    read_thrown: str | None = None
    is_no_huddle: bool | None = None
    is_motion: bool | None = None
    is_play_action: bool | None = None
    is_screen_pass: bool | None = None
    is_rpo: bool | None = None
    is_trick_play: bool | None = None
    is_qb_out_of_pocket: bool | None = None
    is_interception_worthy: bool | None = None
    is_throw_away: bool | None = None
    is_catchable_ball: bool | None = None
    is_contested_ball: bool | None = None
    is_created_reception: bool | None = None
    is_drop: bool | None = None
    is_qb_sneak: bool | None = None
    is_qb_fault_sack: bool | None = None


class NextGenPassing(Model):
    """A player's passing in a week, or in week 0 his season's."""

    player_id: str | None = None
    season: int | None = None
    week: int | None = None
    season_type: str | None = None
    player_gsis_id: str | None = None
    team_abbr: str | None = None
    player_display_name: str | None = None
    player_first_name: str | None = None
    player_last_name: str | None = None
    player_short_name: str | None = None
    player_position: str | None = None
    player_jersey_number: int | None = None
    attempts: int | None = None
    completions: int | None = None
    pass_yards: int | None = None
    pass_touchdowns: int | None = None
    interceptions: int | None = None
    avg_time_to_throw: float | None = None
    avg_completed_air_yards: float | None = None
    avg_intended_air_yards: float | None = None
    avg_air_yards_differential: float | None = None
    aggressiveness: float | None = None
    max_completed_air_distance: float | None = None
    avg_air_yards_to_sticks: float | None = None
    passer_rating: float | None = None
    completion_percentage: float | None = None
    expected_completion_percentage: float | None = None
    completion_percentage_above_expectation: float | None = None
    avg_air_distance: float | None = None
    max_air_distance: float | None = None
    team: str | None = None
    ngs_week: int | None = None


class NextGenRushing(Model):
    """A player's rushing in a week, or in week 0 his season's."""

    player_id: str | None = None
    season: int | None = None
    week: int | None = None
    season_type: str | None = None
    player_gsis_id: str | None = None
    team_abbr: str | None = None
    player_display_name: str | None = None
    player_first_name: str | None = None
    player_last_name: str | None = None
    player_short_name: str | None = None
    player_position: str | None = None
    player_jersey_number: int | None = None
    rush_attempts: int | None = None
    rush_yards: int | None = None
    rush_touchdowns: int | None = None
    efficiency: float | None = None
    percent_attempts_gte_eight_defenders: float | None = None
    avg_time_to_los: float | None = None
    avg_rush_yards: float | None = None
    expected_rush_yards: float | None = None
    rush_yards_over_expected: float | None = None
    rush_yards_over_expected_per_att: float | None = None
    rush_pct_over_expected: float | None = None
    team: str | None = None
    ngs_week: int | None = None


class NextGenReceiving(Model):
    """A player's receiving in a week, or in week 0 his season's."""

    player_id: str | None = None
    season: int | None = None
    week: int | None = None
    season_type: str | None = None
    player_gsis_id: str | None = None
    team_abbr: str | None = None
    player_display_name: str | None = None
    player_first_name: str | None = None
    player_last_name: str | None = None
    player_short_name: str | None = None
    player_position: str | None = None
    player_jersey_number: int | None = None
    receptions: int | None = None
    targets: int | None = None
    yards: int | None = None
    rec_touchdowns: int | None = None
    avg_cushion: float | None = None
    avg_separation: float | None = None
    avg_intended_air_yards: float | None = None
    percent_share_of_intended_air_yards: float | None = None
    catch_percentage: float | None = None
    avg_yac: float | None = None
    avg_expected_yac: float | None = None
    avg_yac_above_expectation: float | None = None
    team: str | None = None
    ngs_week: int | None = None


class Injury(Model):
    """One player's entry."""

    player_id: str
    name: str | None = None
    position: str | None = None
    report_status: str | None = None
    """Null means that no game status was given, not that the player is cleared."""
    report_primary_injury: str | None = None
    report_secondary_injury: str | None = None
    practice_status: str | None = None
    practice_primary_injury: str | None = None
    practice_secondary_injury: str | None = None
    date_modified: dt.datetime | None = None
    """Upstream's time for the entry, which it gave until 2024. A new time alone makes no new report."""


class InjuryChange(Model):
    """How one player's entry differs from the previous report. `not_listed` does not mean healthy."""

    player_id: str
    kind: str
    """Such as `listed`, `changed`, `not_listed`."""
    before: Injury | None = None
    after: Injury | None = None


class ReportStep(Model):
    revision: int
    first_seen_at: dt.datetime
    changes: Rows[InjuryChange]


class TeamInjuries(Model):
    """A team's injury report for a week in which it plays. A player who is absent is not listed, not healthy."""

    season: int
    week: int
    team: str
    game_id: str | None = None
    coverage: str
    """`unavailable` means that there is no report, not that nobody is hurt. Such as `reported`, `unavailable`."""
    revision: int | None = None
    first_seen_at: dt.datetime | None = None
    players: Rows[Injury] | None = None
    history: Rows[ReportStep] | None = None
    """Every report of the week, oldest first, when it is asked for."""


class Doubt(Model):
    game_id: str
    reason: str | None = None


class LaneStatus(Model):
    lane: str
    """Such as `games`, `injuries`, `live`."""
    state: str
    """Such as `ok`, `disabled`, `never_heard`, `silent`, `failing`."""
    alarm: bool
    since: dt.datetime


class TableStatus(Model):
    lane: str
    state: str
    """Such as `ok`, `disabled`, `never_heard`, `silent`, `failing`."""
    alarm: bool
    since: dt.datetime


class DataHealth(Model):
    """Whether the data can be trusted now."""

    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    swept_at: dt.datetime | None = None
    valid_until: dt.datetime | None = None
    games: dict[str, int]
    incomplete: Rows[Doubt]
    """The latest 100."""
    lanes: Rows[LaneStatus]
    tables: Rows[TableStatus]
    """The lanes of rosters, snaps and the other tables. Their alarms do not bear on `state`."""
    simulated: bool = False


class Limits(Model):
    requests_per_minute: int
    streams: int
    webhooks: int


class Usage(Model):
    day: dt.date
    """In UTC."""
    requests: int
    refused: int


class Delivery(Model):
    moment_id: str
    kind: str
    game_id: str
    state: str
    """`pending`, `delivered`, `refused` by the receiver, or `dropped` when the webhook was switched off."""
    created_at: dt.datetime
    attempts: int
    attempted_at: dt.datetime | None = None
    outcome: str | None = None
    """Of the last attempt."""


class Webhook(Model):
    id: str
    host: str
    """The rest of its URL is a secret, and is never shown."""
    format: str
    league: str
    teams: list[str]
    opponents: bool
    player_ids: list[str]
    kinds: list[str]
    created_at: dt.datetime
    failing_since: dt.datetime | None = None
    switched_off: str | None = None
    """Why. A test switches it on again."""
    pending: int
    deliveries: Rows[Delivery]
    """The newest first."""


class WholeAccount(Model):
    """All that is kept about an account, but for its secrets."""

    id: str
    email: str
    created_at: dt.datetime
    key_made_at: dt.datetime | None = None
    """Null once the key is revoked."""
    disabled_by: str | None = None
    limits: Limits
    usage: Rows[Usage]
    signed_in_until: list[dt.datetime]
    """For each browser that is signed in."""
    deletion_asked_at: dt.datetime | None = None
    webhooks: Rows[Webhook]


class Key(Model):
    key: str = Field(repr=False)
    """It is shown only now."""


class Webhooks(Model):
    items: Rows[Webhook]


class CreatedWebhook(Model):
    id: str
    host: str
    """The rest of its URL is a secret, and is never shown."""
    format: str
    league: str
    teams: list[str]
    opponents: bool
    player_ids: list[str]
    kinds: list[str]
    created_at: dt.datetime
    failing_since: dt.datetime | None = None
    switched_off: str | None = None
    """Why. A test switches it on again."""
    pending: int
    deliveries: Rows[Delivery]
    """The newest first."""
    secret: str = Field(repr=False)
    """For verifying signatures. It is shown only now."""


class QueuedTest(Model):
    moment_id: str
    """Its outcome will be among the webhook's deliveries."""


class CodeSent(Model):
    minutes: int
    """How long the code works for."""
    tries: int


class NbaSituation(Model):
    """Where a live game stands."""

    period: int | None = None
    """5 is the first overtime."""
    clock: str | None = None
    """What is left of the period, as `8:10`, or as `42.3` in its last minute."""
    period_over: bool | None = None
    """The provider says that the period has ended. A clock at zero does not, since free throws may follow."""


class NbaTeamStats(Model):
    """A team's totals in one game."""

    field_goals_made: int | None = None
    """Threes included."""
    field_goals_attempted: int | None = None
    three_point_field_goals_made: int | None = None
    three_point_field_goals_attempted: int | None = None
    free_throws_made: int | None = None
    free_throws_attempted: int | None = None
    offensive_rebounds: int | None = None
    defensive_rebounds: int | None = None
    assists: int | None = None
    steals: int | None = None
    blocks: int | None = None
    turnovers: int | None = None
    fouls: int | None = None
    total_rebounds: int | None = None
    team_turnovers: int | None = None
    """Those charged to no player."""
    total_turnovers: int | None = None
    technical_fouls: int | None = None
    total_technical_fouls: int | None = None
    flagrant_fouls: int | None = None
    turnover_points: int | None = None
    """As ESPN gives it: the points that the opponent scored from this team's turnovers."""
    fast_break_points: int | None = None
    points_in_paint: int | None = None
    largest_lead: int | None = None
    field_goal_pct: float | None = None
    """From 0 to 100, like the other two."""
    three_point_field_goal_pct: float | None = None
    free_throw_pct: float | None = None


class NbaSide(Model):
    """One team's part in a game, with its totals."""

    team: str
    name: str | None = None
    score: int | None = None
    periods: list[int]
    """Points by quarter, or runs by inning. A half-inning that was not played is left out."""
    stats: NbaTeamStats | None = None


class NbaPlayerLine(Model):
    """One player in one game. One who did not play has a line without figures."""

    field_goals_made: int | None = None
    """Threes included."""
    field_goals_attempted: int | None = None
    three_point_field_goals_made: int | None = None
    three_point_field_goals_attempted: int | None = None
    free_throws_made: int | None = None
    free_throws_attempted: int | None = None
    offensive_rebounds: int | None = None
    defensive_rebounds: int | None = None
    assists: int | None = None
    steals: int | None = None
    blocks: int | None = None
    turnovers: int | None = None
    fouls: int | None = None
    player_id: str
    """ESPN's athlete id."""
    team: str
    name: str | None = None
    position: str | None = None
    starter: bool | None = None
    did_not_play: bool | None = None
    ejected: bool | None = None
    minutes: float | None = None
    """Rounded by upstream, so a team's need not add up to 240."""
    points: int | None = None
    rebounds: int | None = None
    plus_minus: int | None = None


class NbaGame(Model):
    """The whole game."""

    schema_version: int = 1
    game_id: str
    """The provider's id, since teams meet again and again, and twice in a day."""
    espn_id: str | None = None
    season: int
    game_type: str
    """`REG`, `PLAYIN`, `POST`, `PRE`, `ALLSTAR` or `CUP`. Only `REG` counts in records."""
    gameday: dt.date
    """The day that the league gives it. A game that is resumed keeps its first."""
    kickoff: dt.datetime | None = None
    """The start, under the name that every league's games have for it. Null when only the day is known."""
    game_number: int = 1
    """2 for the second game of a doubleheader."""
    neutral_site: bool = False
    superseded_by: str | None = None
    """The real game, where an operator has withdrawn this one as its duplicate."""
    stadium: str | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    """It went past its scheduled periods."""
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The release that last changed the game."""
    version: int = 0
    """Rises with every change, across the league's `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The time for the league's usual corrections has passed."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo."""
    situation: NbaSituation | None = None
    home: NbaSide
    away: NbaSide
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""
    players: Rows[NbaPlayerLine]


class LeagueSide(Model):
    """One team's part in a game."""

    team: str
    name: str | None = None
    score: int | None = None
    periods: list[int]
    """Points by quarter, or runs by inning. A half-inning that was not played is left out."""


class NbaGameListing(Model):
    """A game without its box score."""

    game_id: str
    """The provider's id, since teams meet again and again, and twice in a day."""
    espn_id: str | None = None
    season: int
    game_type: str
    """`REG`, `PLAYIN`, `POST`, `PRE`, `ALLSTAR` or `CUP`. Only `REG` counts in records."""
    gameday: dt.date
    """The day that the league gives it. A game that is resumed keeps its first."""
    kickoff: dt.datetime | None = None
    """The start, under the name that every league's games have for it. Null when only the day is known."""
    game_number: int = 1
    """2 for the second game of a doubleheader."""
    neutral_site: bool = False
    superseded_by: str | None = None
    """The real game, where an operator has withdrawn this one as its duplicate."""
    stadium: str | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    """It went past its scheduled periods."""
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The release that last changed the game."""
    version: int = 0
    """Rises with every change, across the league's `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The time for the league's usual corrections has passed."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo."""
    situation: NbaSituation | None = None
    home: LeagueSide
    away: LeagueSide
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""


class PartChange(Model):
    """One field of one row, of any league. A row that came or went lists its non-zero fields against null."""

    part: str
    key: str
    """The team, player id, play id or drive number. For the result, `game`."""
    kind: str
    """Such as `changed`, `added`, `removed`."""
    field: str | None = None
    """Null for a row that came or went with nothing but zeros."""
    before: bool | int | float | str | None = None
    after: bool | int | float | str | None = None


class LeagueCorrection(Model):
    """The difference between one revision of a game and the one before."""

    schema_version: int = 1
    game_id: str
    revision: int
    version: int
    release_id: str
    corrected_at: dt.datetime
    cause: str
    """Upstream changed its data, Gridwire changed how it reads it, or a missing part arrived. Such as `upstream`,
    `mapping`, `completed`.
    """
    whole_parts: list[str]
    """Parts that arrived whole, which are named and not listed field by field."""
    changes: Rows[PartChange]
    """At most 200."""
    total_changes: int


class LeagueStanding(Model):
    """A team's record in the official regular-season games that are stored."""

    season: int
    rank: int
    """By win percentage across the league. Equal records share a rank, and no tiebreak is applied."""
    team: str
    name: str | None = None
    conference: str | None = None
    """Today's in every season, like the division. In MLB it is `AL` or `NL`."""
    division: str | None = None
    wins: int
    losses: int
    ties: int
    win_percentage: float | None = None
    """Ties are no part of it."""
    points_for: int
    points_against: int
    incomplete_games: list[str]


class NbaTotal(Model):
    """A player's season, over the games in which he took the floor."""

    rank: int
    """By the sorted stat. Equal figures share a rank."""
    player_id: str
    name: str | None = None
    team: str
    """The latest of `teams`."""
    teams: list[str]
    season: int
    season_type: str
    games: int
    incomplete_games: list[str]
    """Games of the player's teams that are missing or in doubt, so that these totals may be off."""
    field_goals_made: int | None = None
    """Threes included."""
    field_goals_attempted: int | None = None
    three_point_field_goals_made: int | None = None
    three_point_field_goals_attempted: int | None = None
    free_throws_made: int | None = None
    free_throws_attempted: int | None = None
    offensive_rebounds: int | None = None
    defensive_rebounds: int | None = None
    assists: int | None = None
    steals: int | None = None
    blocks: int | None = None
    turnovers: int | None = None
    fouls: int | None = None
    minutes: float | None = None
    points: int | None = None
    rebounds: int | None = None
    plus_minus: int | None = None


class Ailment(Model):
    """One player's entry: its facts, without its source's prose."""

    player_id: str
    name: str | None = None
    position: str | None = None
    status: str | None = None
    """Such as `Out` or `Day-To-Day`."""
    body_part: str | None = None
    detail: str | None = None
    side: str | None = None
    expected_return: dt.date | None = None
    date_modified: dt.datetime | None = None
    """The source's time for the entry. A new time alone makes no new list."""


class AilmentChange(Model):
    """How one player's entry differs from the previous list. `not_listed` does not mean healthy."""

    player_id: str
    kind: str
    """Such as `listed`, `changed`, `not_listed`."""
    before: Ailment | None = None
    after: Ailment | None = None


class InjuryListStep(Model):
    revision: int
    first_seen_at: dt.datetime
    changes: Rows[AilmentChange]


class InjuryList(Model):
    """A team's newest list. A player who is absent is not listed, not healthy."""

    team: str
    revision: int
    first_seen_at: dt.datetime
    players: Rows[Ailment]
    history: Rows[InjuryListStep] | None = None
    """What each of the team's lists changed, oldest first, when it is asked for."""


class LeagueDoubt(Model):
    game_id: str
    reason: str | None = None


class LeagueHealth(Model):
    """Whether a league's data can be trusted now."""

    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    swept_at: dt.datetime | None = None
    valid_until: dt.datetime | None = None
    games: dict[str, int]
    incomplete: Rows[LeagueDoubt]
    """100 at most."""
    lanes: Rows[LaneStatus]
    tables: Rows[TableStatus]
    """The lanes of rosters, snaps and the other tables. Their alarms do not bear on `state`."""
    simulated: bool = False


class MlbSituation(Model):
    """Where a live game stands."""

    period: int | None = None
    """The inning."""
    half: str | None = None
    """Such as `top`, `bottom`."""
    outs: int | None = None
    """3 between half-innings."""
    balls: int | None = None
    strikes: int | None = None
    on_first: bool | None = None
    on_second: bool | None = None
    on_third: bool | None = None
    batter: str | None = None
    pitcher: str | None = None


class MlbTeamStats(Model):
    """A team's totals in one game."""

    plate_appearances: int | None = None
    at_bats: int | None = None
    runs: int | None = None
    hits: int | None = None
    doubles: int | None = None
    triples: int | None = None
    home_runs: int | None = None
    total_bases: int | None = None
    rbi: int | None = None
    walks: int | None = None
    """Intentional ones included."""
    intentional_walks: int | None = None
    hit_by_pitch: int | None = None
    strikeouts: int | None = None
    sacrifice_bunts: int | None = None
    sacrifice_flies: int | None = None
    grounded_into_double_plays: int | None = None
    stolen_bases: int | None = None
    caught_stealing: int | None = None
    errors: int | None = None
    left_on_base: int | None = None
    """As the line score counts them: the runners on base when each inning ended."""
    runners_placed: int | None = None
    """Those who began an extra inning on second base."""


class MlbSide(Model):
    """One team's part in a game, with its totals."""

    team: str
    name: str | None = None
    score: int | None = None
    periods: list[int]
    """Points by quarter, or runs by inning. A half-inning that was not played is left out."""
    stats: MlbTeamStats | None = None


class MlbBattingLine(Model):
    """The line of a player who had a place in the batting order."""

    line_id: str
    """The team and the player, as in `TOR-643376`. A player can appear for both teams of a game that was resumed."""
    sequence: int
    """Its place in the box score, from 1, with the away team first."""
    player_id: str
    name: str | None = None
    team: str
    plate_appearances: int | None = None
    at_bats: int | None = None
    runs: int | None = None
    hits: int | None = None
    doubles: int | None = None
    triples: int | None = None
    home_runs: int | None = None
    total_bases: int | None = None
    rbi: int | None = None
    walks: int | None = None
    """Intentional ones included."""
    intentional_walks: int | None = None
    hit_by_pitch: int | None = None
    strikeouts: int | None = None
    sacrifice_bunts: int | None = None
    sacrifice_flies: int | None = None
    grounded_into_double_plays: int | None = None
    stolen_bases: int | None = None
    caught_stealing: int | None = None
    position: str | None = None
    """The first that he played."""
    batting_order: int | None = None
    starter: bool | None = None


class MlbPitchingLine(Model):
    """The line of a player who pitched."""

    line_id: str
    """The team and the player, as in `TOR-643376`. A player can appear for both teams of a game that was resumed."""
    sequence: int
    """Its place in the box score, from 1, with the away team first."""
    player_id: str
    name: str | None = None
    team: str
    outs: int | None = None
    """Three to an inning pitched."""
    batters_faced: int | None = None
    pitches: int | None = None
    strikes: int | None = None
    hits: int | None = None
    runs: int | None = None
    earned_runs: int | None = None
    home_runs: int | None = None
    walks: int | None = None
    intentional_walks: int | None = None
    hit_batters: int | None = None
    strikeouts: int | None = None
    wild_pitches: int | None = None
    balks: int | None = None
    games_started: int | None = None
    complete_games: int | None = None
    shutouts: int | None = None
    wins: int | None = None
    losses: int | None = None
    saves: int | None = None
    holds: int | None = None
    blown_saves: int | None = None


class MlbPlay(Model):
    """One batter's turn. It can end without his plate appearance, as when a runner makes the third out."""

    sequence: int
    """From 1."""
    inning: int
    half: str
    """Such as `top`, `bottom`."""
    batter_id: str | None = None
    batter: str | None = None
    pitcher_id: str | None = None
    pitcher: str | None = None
    event: str | None = None
    """The provider's word, such as `single`, `strikeout` or `field_error`."""
    description: str | None = None
    rbi: int | None = None
    outs: int | None = None
    """After the play, like the scores."""
    away_score: int | None = None
    home_score: int | None = None
    complete: bool = True
    """False for a turn that was under way when the game was called."""


class MlbGame(Model):
    """The whole game."""

    schema_version: int = 1
    game_id: str
    """The provider's id, since teams meet again and again, and twice in a day."""
    espn_id: str | None = None
    season: int
    game_type: str
    """`REG`, `PLAYIN`, `POST`, `PRE`, `ALLSTAR` or `CUP`. Only `REG` counts in records."""
    gameday: dt.date
    """The day that the league gives it. A game that is resumed keeps its first."""
    kickoff: dt.datetime | None = None
    """The start, under the name that every league's games have for it. Null when only the day is known."""
    game_number: int = 1
    """2 for the second game of a doubleheader."""
    neutral_site: bool = False
    superseded_by: str | None = None
    """The real game, where an operator has withdrawn this one as its duplicate."""
    stadium: str | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    """It went past its scheduled periods."""
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The release that last changed the game."""
    version: int = 0
    """Rises with every change, across the league's `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The time for the league's usual corrections has passed."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo."""
    situation: MlbSituation | None = None
    home: MlbSide
    away: MlbSide
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""
    batting: Rows[MlbBattingLine]
    pitching: Rows[MlbPitchingLine]
    plays: Rows[MlbPlay]


class MlbGameListing(Model):
    """A game without its box score and plays."""

    game_id: str
    """The provider's id, since teams meet again and again, and twice in a day."""
    espn_id: str | None = None
    season: int
    game_type: str
    """`REG`, `PLAYIN`, `POST`, `PRE`, `ALLSTAR` or `CUP`. Only `REG` counts in records."""
    gameday: dt.date
    """The day that the league gives it. A game that is resumed keeps its first."""
    kickoff: dt.datetime | None = None
    """The start, under the name that every league's games have for it. Null when only the day is known."""
    game_number: int = 1
    """2 for the second game of a doubleheader."""
    neutral_site: bool = False
    superseded_by: str | None = None
    """The real game, where an operator has withdrawn this one as its duplicate."""
    stadium: str | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    """It went past its scheduled periods."""
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The release that last changed the game."""
    version: int = 0
    """Rises with every change, across the league's `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The time for the league's usual corrections has passed."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo."""
    situation: MlbSituation | None = None
    home: LeagueSide
    away: LeagueSide
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""


class MlbBattingTotal(Model):
    """A batter's season. There are no rates."""

    rank: int
    """By the sorted stat. Equal figures share a rank."""
    player_id: str
    name: str | None = None
    team: str
    """The latest of `teams`."""
    teams: list[str]
    season: int
    season_type: str
    games: int
    incomplete_games: list[str]
    """Games of the player's teams that are missing or in doubt, so that these totals may be off."""
    plate_appearances: int | None = None
    at_bats: int | None = None
    runs: int | None = None
    hits: int | None = None
    doubles: int | None = None
    triples: int | None = None
    home_runs: int | None = None
    total_bases: int | None = None
    rbi: int | None = None
    walks: int | None = None
    """Intentional ones included."""
    intentional_walks: int | None = None
    hit_by_pitch: int | None = None
    strikeouts: int | None = None
    sacrifice_bunts: int | None = None
    sacrifice_flies: int | None = None
    grounded_into_double_plays: int | None = None
    stolen_bases: int | None = None
    caught_stealing: int | None = None


class MlbPitchingTotal(Model):
    """A pitcher's season. There are no rates."""

    rank: int
    """By the sorted stat. Equal figures share a rank."""
    player_id: str
    name: str | None = None
    team: str
    """The latest of `teams`."""
    teams: list[str]
    season: int
    season_type: str
    games: int
    incomplete_games: list[str]
    """Games of the player's teams that are missing or in doubt, so that these totals may be off."""
    outs: int | None = None
    """Three to an inning pitched."""
    batters_faced: int | None = None
    pitches: int | None = None
    strikes: int | None = None
    hits: int | None = None
    runs: int | None = None
    earned_runs: int | None = None
    home_runs: int | None = None
    walks: int | None = None
    intentional_walks: int | None = None
    hit_batters: int | None = None
    strikeouts: int | None = None
    wild_pitches: int | None = None
    balks: int | None = None
    games_started: int | None = None
    complete_games: int | None = None
    shutouts: int | None = None
    wins: int | None = None
    losses: int | None = None
    saves: int | None = None
    holds: int | None = None
    blown_saves: int | None = None


class Envelope(Model):
    """What a change has beside its data."""

    cursor: str
    topic: str
    key: str
    type: str
    id: str
    time: dt.datetime


class GameSummary(Model):
    """A game without its box score and plays, as lists show it."""

    game_id: str
    """nflverse's id: season, week, away team and home team."""
    espn_id: str | None = None
    season: int
    week: int
    game_type: str
    """Such as `REG`, `WC`, `DIV`, `CON`, `SB`."""
    gameday: dt.date
    """The day in US Eastern time."""
    kickoff: dt.datetime | None = None
    """Null when only the day is known."""
    neutral_site: bool = False
    away_rest: int | None = None
    """Days since the team's last game."""
    home_rest: int | None = None
    div_game: int | None = None
    """1 within a division, and otherwise 0."""
    roof: str | None = None
    surface: str | None = None
    temp: int | None = None
    """Degrees Fahrenheit."""
    wind: int | None = None
    """Miles an hour."""
    away_qb_id: str | None = None
    home_qb_id: str | None = None
    away_qb_name: str | None = None
    home_qb_name: str | None = None
    away_coach: str | None = None
    home_coach: str | None = None
    referee: str | None = None
    away_spread_odds: int | None = None
    home_spread_odds: int | None = None
    under_odds: int | None = None
    over_odds: int | None = None
    stadium_id: str | None = None
    old_game_id: str | None = None
    """This and the fields after it are other providers' ids for the game."""
    gsis: str | None = None
    nfl_detail_id: str | None = None
    pfr: str | None = None
    pff: str | None = None
    ftn: str | None = None
    superseded_by: str | None = None
    """The game's id since it moved to another week."""
    stadium: str | None = None
    spread_line: float | None = None
    """Positive when the home team is favoured."""
    total_line: float | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The nflverse release that last changed the game."""
    version: int = 0
    """Rises with every change, across the `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The league's weekly stat corrections are in."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo or a replay."""
    situation: Situation | None = None
    home: SideSummary
    away: SideSummary


class LiveClosed(Model):
    """A game's live data is withdrawn. What replaces it is on the `games` topic, with a higher version."""

    schema_version: int = 1
    game_id: str
    version: int
    reason: str
    """Such as `official`, `postponed`, `canceled`, `scheduled`, `superseded`."""


class InjuryReport(Model):
    """A team's whole report for a week, and what changed since its last one."""

    schema_version: int = 1
    season: int
    week: int
    team: str
    game_id: str | None = None
    """Null until the schedule has a game for this team and week."""
    version: int
    """Rises with every event for this key. Keep the highest."""
    revision: int
    """Counts this team's reports for the week, from 1."""
    first_seen_at: dt.datetime
    release_id: str
    players: Rows[Injury]
    changes: Rows[InjuryChange]


class Verdict(Model):
    """A game's public state. `available` holds for this revision alone, and while the heartbeat is valid."""

    schema_version: int = 1
    verdict_id: str
    supersedes: str | None = None
    game_id: str
    revision: int
    state: str
    """Such as `available`, `pending`, `incomplete`."""
    reason: str | None = None
    decided_at: dt.datetime


class Moment(Model):
    """One thing that happened in a game. It is news, and never grounds for paying out."""

    schema_version: int = 1
    moment_id: str
    """The same through edits, restarts and the swap. Ignore one that you have seen."""
    kind: str
    """Such as `touchdown`, `final` or `retraction`. Later releases may add kinds."""
    league: str = "nfl"
    game_id: str
    sequence: int
    """Rises with each of a game's moments, across both topics."""
    basis: str
    """`live` or `official`."""
    away_team: str
    home_team: str
    team: str | None = None
    """Who scored, took the ball away or reported the injury. Null for a moment of both teams."""
    player_ids: list[str]
    """The scorer and then the passer, or the players whom it is about. Empty where they are not known."""
    text: str
    away_score: int | None = None
    home_score: int | None = None
    qtr: int | None = None
    """The quarter, or the inning."""
    clock: str | None = None
    play_id: int | None = None
    late: bool = False
    """It was already past when its game was first seen. Webhooks do not get it."""
    retracts: str | None = None
    """The id of the moment that is no longer true. A retraction has that moment's team and players."""
    retracted_kind: str | None = None
    announced_at: dt.datetime
    simulated: bool = False


class NbaSummary(Model):
    """A game without its box score, as lists show it."""

    game_id: str
    """The provider's id, since teams meet again and again, and twice in a day."""
    espn_id: str | None = None
    season: int
    game_type: str
    """`REG`, `PLAYIN`, `POST`, `PRE`, `ALLSTAR` or `CUP`. Only `REG` counts in records."""
    gameday: dt.date
    """The day that the league gives it. A game that is resumed keeps its first."""
    kickoff: dt.datetime | None = None
    """The start, under the name that every league's games have for it. Null when only the day is known."""
    game_number: int = 1
    """2 for the second game of a doubleheader."""
    neutral_site: bool = False
    superseded_by: str | None = None
    """The real game, where an operator has withdrawn this one as its duplicate."""
    stadium: str | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    """It went past its scheduled periods."""
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The release that last changed the game."""
    version: int = 0
    """Rises with every change, across the league's `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The time for the league's usual corrections has passed."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo."""
    situation: NbaSituation | None = None
    home: LeagueSide
    away: LeagueSide


class MlbSummary(Model):
    """A game without its box score, as lists show it."""

    game_id: str
    """The provider's id, since teams meet again and again, and twice in a day."""
    espn_id: str | None = None
    season: int
    game_type: str
    """`REG`, `PLAYIN`, `POST`, `PRE`, `ALLSTAR` or `CUP`. Only `REG` counts in records."""
    gameday: dt.date
    """The day that the league gives it. A game that is resumed keeps its first."""
    kickoff: dt.datetime | None = None
    """The start, under the name that every league's games have for it. Null when only the day is known."""
    game_number: int = 1
    """2 for the second game of a doubleheader."""
    neutral_site: bool = False
    superseded_by: str | None = None
    """The real game, where an operator has withdrawn this one as its duplicate."""
    stadium: str | None = None
    status: str = "scheduled"
    """Such as `scheduled`, `in_progress`, `halftime`, `delayed`, `postponed`, `canceled`, `final`, `unknown`."""
    overtime: bool | None = None
    """It went past its scheduled periods."""
    basis: str = "schedule"
    """Such as `schedule`, `live`, `official`."""
    as_of: dt.datetime
    """When the provider had this content."""
    release_id: str | None = None
    """The release that last changed the game."""
    version: int = 0
    """Rises with every change, across the league's `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The time for the league's usual corrections has passed."""
    failed_checks: list[str]
    simulated: bool = False
    """Made by the demo."""
    situation: MlbSituation | None = None
    home: LeagueSide
    away: LeagueSide


class TeamInjuriesEvent(Model):
    """A team's whole list, and what changed since its last one."""

    schema_version: int = 1
    team: str
    version: int
    """Rises with every event for this team. Keep the highest."""
    revision: int
    """Counts this team's lists, from 1."""
    first_seen_at: dt.datetime
    release_id: str
    players: Rows[Ailment]
    changes: Rows[AilmentChange]


EventData: TypeAlias = (
    GameSummary
    | LiveClosed
    | Correction
    | InjuryReport
    | Verdict
    | Moment
    | NbaSummary
    | LeagueCorrection
    | MlbSummary
    | TeamInjuriesEvent
)

EVENTS: dict[str, type[EventData]] = {
    "gridwire.game": GameSummary,
    "gridwire.live.closed": LiveClosed,
    "gridwire.correction": Correction,
    "gridwire.injury_report": InjuryReport,
    "gridwire.verdict": Verdict,
    "gridwire.moment": Moment,
    "gridwire.nba.game": NbaSummary,
    "gridwire.league.correction": LeagueCorrection,
    "gridwire.mlb.game": MlbSummary,
    "gridwire.team_injuries": TeamInjuriesEvent,
}
"""The model of a change's `data`, by its `type`."""
