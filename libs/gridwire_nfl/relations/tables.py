"""Rosters, snaps, depth charts, Next Gen Stats and charting."""

from gridwire_core.relations import Holds, Relation

_PLAYER_ID = Holds.CODE.of("player_id")

ROSTERS = Relation(
    name="rosters",
    columns={
        **Holds.SMALL.of("season week"),
        **Holds.TEAM.of("team"),
        **Holds.CODE.of("gsis_id game_type"),
        **Holds.TEXT.of("status status_description_abbr full_name first_name last_name football_name"),
        **Holds.TEXT.of("position depth_chart_position ngs_position"),
        **Holds.SMALL.of("jersey_number height weight years_exp entry_year rookie_year draft_number"),
        **Holds.DAY.of("birth_date"),
        **Holds.TEXT.of("draft_club college headshot_url"),
        **Holds.DIGITS.of("espn_id yahoo_id rotowire_id pff_id fantasy_data_id sleeper_id gsis_it_id"),
        **Holds.TEXT.of("sportradar_id pfr_id esb_id smart_id"),
    },
    aliases=_PLAYER_ID,
    scope=("week", "team"),
    key=("coalesce(gsis_id, full_name)",),
    may_drop=0.25,
)
SNAP_COUNTS = Relation(
    name="snap_counts",
    columns={
        **Holds.CODE.of("game_id pfr_game_id game_type"),
        **Holds.SMALL.of("season week"),
        **Holds.TEXT.of("pfr_player_id player position"),
        **Holds.TEAM.of("team opponent"),
        **Holds.SMALL.of("offense_snaps defense_snaps st_snaps"),
        **Holds.FIGURE.of("offense_pct defense_pct st_pct"),
    },
    aliases={**_PLAYER_ID, **Holds.FLAG.of("team_is_whole")},
    scope=("game_id",),
    key=("pfr_player_id",),
    may_drop=0.03,
)

WEEKLY_CHART = {
    **Holds.SMALL.of("season week"),
    **Holds.TEAM.of("club_code"),
    **Holds.CODE.of("game_type gsis_id"),
    **Holds.TEXT.of("formation depth_position position full_name first_name last_name football_name elias_id"),
    **Holds.SMALL.of("depth_team jersey_number"),
}
DAILY_CHART = {
    **Holds.INSTANT.of("dt"),
    **Holds.TEAM.of("team"),
    **Holds.CODE.of("gsis_id"),
    **Holds.DIGITS.of("espn_id pos_grp_id pos_id"),
    **Holds.TEXT.of("player_name pos_grp pos_name pos_abb"),
    **Holds.SMALL.of("pos_slot pos_rank"),
}
FIRST_SEASON_OF_DAILY_CHARTS = 2025
DEPTH_CHARTS = Relation(
    name="depth_charts",
    columns=DAILY_CHART | WEEKLY_CHART,
    derived=Holds.INSTANT.of("until"),
    aliases={**_PLAYER_ID, **Holds.TEXT.of("slot"), **Holds.SMALL.of("depth")},
    scope=("team",),
    key=(
        *("week", "game_type", "formation", "depth_position", "depth_team"),
        *("dt", "pos_grp_id", "pos_slot", "pos_rank", "coalesce(espn_id, gsis_id)"),
    ),
    may_drop=0.05,
    keeps_history=True,
)


def _next_gen(kind: str, counts: str, figures: str) -> Relation:
    return Relation(
        name=f"ngs_{kind}",
        columns={
            **Holds.SMALL.of("season week"),
            **Holds.CODE.of("season_type player_gsis_id"),
            **Holds.TEAM.of("team_abbr"),
            **Holds.TEXT.of("player_display_name player_first_name player_last_name player_short_name player_position"),
            **Holds.SMALL.of(f"player_jersey_number {counts}"),
            **Holds.FIGURE.of(figures),
        },
        derived={**Holds.TEAM.of("team"), **Holds.SMALL.of("ngs_week")},
        aliases=_PLAYER_ID,
        scope=("week",),
        key=("season_type", "player_gsis_id"),
        # Only players above a minimum are listed, and the season's minimum rises as it goes on.
        may_drop=0.5,
    )


NGS_PASSING = _next_gen(
    "passing",
    "attempts completions pass_yards pass_touchdowns interceptions",
    """avg_time_to_throw avg_completed_air_yards avg_intended_air_yards avg_air_yards_differential aggressiveness
    max_completed_air_distance avg_air_yards_to_sticks passer_rating completion_percentage
    expected_completion_percentage completion_percentage_above_expectation avg_air_distance max_air_distance""",
)
NGS_RUSHING = _next_gen(
    "rushing",
    "rush_attempts rush_yards rush_touchdowns",
    """efficiency percent_attempts_gte_eight_defenders avg_time_to_los avg_rush_yards expected_rush_yards
    rush_yards_over_expected rush_yards_over_expected_per_att rush_pct_over_expected""",
)
NGS_RECEIVING = _next_gen(
    "receiving",
    "receptions targets yards rec_touchdowns",
    """avg_cushion avg_separation avg_intended_air_yards percent_share_of_intended_air_yards catch_percentage avg_yac
    avg_expected_yac avg_yac_above_expectation""",
)
NEXT_GEN = (NGS_PASSING, NGS_RUSHING, NGS_RECEIVING)
FTN_CHARTING = Relation(
    name="ftn_charting",
    columns={
        **Holds.CODE.of("nflverse_game_id"),
        **Holds.WHOLE.of("nflverse_play_id ftn_game_id ftn_play_id"),
        **Holds.SMALL.of("season week n_offense_backfield n_defense_box n_blitzers n_pass_rushers"),
        **Holds.TEXT.of("starting_hash qb_location read_thrown"),
        **Holds.FLAG.of("""
            is_no_huddle is_motion is_play_action is_screen_pass is_rpo is_trick_play is_qb_out_of_pocket
            is_interception_worthy is_throw_away is_catchable_ball is_contested_ball is_created_reception is_drop
            is_qb_sneak is_qb_fault_sack
        """),
    },
    aliases={**Holds.CODE.of("game_id"), **Holds.WHOLE.of("play_id")},
    scope=("nflverse_game_id",),
    key=("nflverse_play_id",),
    may_drop=0.03,
)

RELATIONS_OF_LANES = {
    "rosters": (ROSTERS,),
    "snap_counts": (SNAP_COUNTS,),
    "depth_charts": (DEPTH_CHARTS,),
    "next_gen": NEXT_GEN,
    "charting": (FTN_CHARTING,),
}
