"""Box-score lines, under nflverse's column names. Unknown is null, never zero."""

from gridwire_schemas.base import Model, TeamCode

# What `fantasy_points` gives for each stat. `fantasy_points_ppr` adds one for each reception.
STANDARD_SCORING = {
    "passing_yards": 0.04,
    "passing_tds": 4.0,
    "passing_interceptions": -2.0,
    **dict.fromkeys(("rushing_yards", "receiving_yards"), 0.1),
    **dict.fromkeys(("rushing_tds", "receiving_tds", "special_teams_tds"), 6.0),
    **dict.fromkeys(("passing_2pt_conversions", "rushing_2pt_conversions", "receiving_2pt_conversions"), 2.0),
    **dict.fromkeys(("sack_fumbles_lost", "rushing_fumbles_lost", "receiving_fumbles_lost"), -2.0),
}


class Stats(Model):
    """The counting stats that players and teams share."""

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


class Figures(Model):
    """What nflverse works out from the plays: its models' figures, rates and lists. A live line has none."""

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


class PlayerFigures(Figures):
    """Those that only a player has."""

    pacr: float | None = None
    racr: float | None = None
    target_share: float | None = None
    air_yards_share: float | None = None
    wopr: float | None = None


class TeamStats(Figures, Stats):
    """A team's totals for one game."""

    timeouts: int | None = None


class TeamLine(TeamStats):
    """A team's totals, and whose they are."""

    team: TeamCode


class PlayerLine(PlayerFigures, Stats):
    """One player's line in one game."""

    player_id: str
    """The GSIS id, or `espn:<id>` on a live line whose athlete has none."""
    name: str | None = None
    position: str | None = None
    team: TeamCode
    fantasy_points: float | None = None
    fantasy_points_ppr: float | None = None
    player_name: str | None = None
    """As plays name the player, such as `P.Mahomes`."""
    position_group: str | None = None
    headshot_url: str | None = None
