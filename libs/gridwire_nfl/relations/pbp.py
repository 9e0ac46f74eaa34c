"""A play, with all 372 of nflverse's columns."""

from gridwire_core.relations import Holds, Relation

_COLUMNS = {
    **Holds.WHOLE.of("play_id drive_play_id_started drive_play_id_ended"),
    **Holds.DIGITS.of("old_game_id"),
    **Holds.DAY.of("game_date"),
    **Holds.PROSE.of("desc weather"),
    **Holds.SMALL.of("""
        week yardline_100 quarter_seconds_remaining half_seconds_remaining game_seconds_remaining quarter_end drive sp
        qtr down goal_to_go ydstogo ydsnet yards_gained shotgun no_huddle qb_dropback qb_kneel qb_spike qb_scramble
        air_yards yards_after_catch kick_distance home_timeouts_remaining away_timeouts_remaining timeout
        posteam_timeouts_remaining defteam_timeouts_remaining total_home_score total_away_score posteam_score
        defteam_score score_differential posteam_score_post defteam_score_post score_differential_post punt_blocked
        first_down_rush first_down_pass first_down_penalty third_down_converted third_down_failed
        fourth_down_converted fourth_down_failed incomplete_pass touchback interception punt_inside_twenty
        punt_in_endzone punt_out_of_bounds punt_downed punt_fair_catch kickoff_inside_twenty kickoff_in_endzone
        kickoff_out_of_bounds kickoff_downed kickoff_fair_catch fumble_forced fumble_not_forced fumble_out_of_bounds
        solo_tackle safety penalty tackled_for_loss fumble_lost own_kickoff_recovery own_kickoff_recovery_td qb_hit
        rush_attempt pass_attempt sack touchdown pass_touchdown rush_touchdown return_touchdown extra_point_attempt
        two_point_attempt field_goal_attempt kickoff_attempt punt_attempt fumble complete_pass assist_tackle
        lateral_reception lateral_rush lateral_return lateral_recovery passing_yards receiving_yards rushing_yards
        lateral_receiving_yards lateral_rushing_yards tackle_with_assist fumble_recovery_1_yards
        fumble_recovery_2_yards return_yards penalty_yards replay_or_challenge defensive_two_point_attempt
        defensive_two_point_conv defensive_extra_point_attempt defensive_extra_point_conv season series series_success
        play_deleted special_teams_play fixed_drive drive_play_count drive_first_downs drive_inside20
        drive_ended_with_score drive_quarter_start drive_quarter_end drive_yards_penalized away_score home_score
        result total div_game temp wind aborted_play success passer_jersey_number rusher_jersey_number
        receiver_jersey_number pass rush first_down special play jersey_number out_of_bounds home_opening_kickoff
    """),
    **Holds.FIGURE.of("""
        no_score_prob opp_fg_prob opp_safety_prob opp_td_prob fg_prob safety_prob td_prob extra_point_prob
        two_point_conversion_prob ep epa total_home_epa total_away_epa total_home_rush_epa total_away_rush_epa
        total_home_pass_epa total_away_pass_epa air_epa yac_epa comp_air_epa comp_yac_epa total_home_comp_air_epa
        total_away_comp_air_epa total_home_comp_yac_epa total_away_comp_yac_epa total_home_raw_air_epa
        total_away_raw_air_epa total_home_raw_yac_epa total_away_raw_yac_epa wp def_wp home_wp away_wp wpa vegas_wpa
        vegas_home_wpa home_wp_post away_wp_post vegas_wp vegas_home_wp total_home_rush_wpa total_away_rush_wpa
        total_home_pass_wpa total_away_pass_wpa air_wpa yac_wpa comp_air_wpa comp_yac_wpa total_home_comp_air_wpa
        total_away_comp_air_wpa total_home_comp_yac_wpa total_away_comp_yac_wpa total_home_raw_air_wpa
        total_away_raw_air_wpa total_home_raw_yac_wpa total_away_raw_yac_wpa cp cpoe order_sequence spread_line
        total_line qb_epa xyac_epa xyac_mean_yardage xyac_median_yardage xyac_success xyac_fd xpass pass_oe
    """),
    **Holds.TEXT.of("""
        game_id home_team away_team season_type posteam posteam_type defteam side_of_field game_half time yrdln
        play_type pass_length pass_location run_location run_gap field_goal_result extra_point_result
        two_point_conv_result timeout_team td_team td_player_name td_player_id passer_player_id passer_player_name
        receiver_player_id receiver_player_name rusher_player_id rusher_player_name lateral_receiver_player_id
        lateral_receiver_player_name lateral_rusher_player_id lateral_rusher_player_name lateral_sack_player_id
        lateral_sack_player_name interception_player_id interception_player_name lateral_interception_player_id
        lateral_interception_player_name punt_returner_player_id punt_returner_player_name
        lateral_punt_returner_player_id lateral_punt_returner_player_name kickoff_returner_player_name
        kickoff_returner_player_id lateral_kickoff_returner_player_id lateral_kickoff_returner_player_name
        punter_player_id punter_player_name kicker_player_name kicker_player_id own_kickoff_recovery_player_id
        own_kickoff_recovery_player_name blocked_player_id blocked_player_name tackle_for_loss_1_player_id
        tackle_for_loss_1_player_name tackle_for_loss_2_player_id tackle_for_loss_2_player_name qb_hit_1_player_id
        qb_hit_1_player_name qb_hit_2_player_id qb_hit_2_player_name forced_fumble_player_1_team
        forced_fumble_player_1_player_id forced_fumble_player_1_player_name forced_fumble_player_2_team
        forced_fumble_player_2_player_id forced_fumble_player_2_player_name solo_tackle_1_team solo_tackle_2_team
        solo_tackle_1_player_id solo_tackle_2_player_id solo_tackle_1_player_name solo_tackle_2_player_name
        assist_tackle_1_player_id assist_tackle_1_player_name assist_tackle_1_team assist_tackle_2_player_id
        assist_tackle_2_player_name assist_tackle_2_team assist_tackle_3_player_id assist_tackle_3_player_name
        assist_tackle_3_team assist_tackle_4_player_id assist_tackle_4_player_name assist_tackle_4_team
        tackle_with_assist_1_player_id tackle_with_assist_1_player_name tackle_with_assist_1_team
        tackle_with_assist_2_player_id tackle_with_assist_2_player_name tackle_with_assist_2_team
        pass_defense_1_player_id pass_defense_1_player_name pass_defense_2_player_id pass_defense_2_player_name
        fumbled_1_team fumbled_1_player_id fumbled_1_player_name fumbled_2_player_id fumbled_2_player_name
        fumbled_2_team fumble_recovery_1_team fumble_recovery_1_player_id fumble_recovery_1_player_name
        fumble_recovery_2_team fumble_recovery_2_player_id fumble_recovery_2_player_name sack_player_id
        sack_player_name half_sack_1_player_id half_sack_1_player_name half_sack_2_player_id half_sack_2_player_name
        return_team penalty_team penalty_player_id penalty_player_name replay_or_challenge_result penalty_type
        safety_player_name safety_player_id series_result start_time time_of_day stadium nfl_api_id play_clock
        play_type_nfl st_play_type end_clock_time end_yard_line fixed_drive_result drive_real_start_time
        drive_time_of_possession drive_start_transition drive_end_transition drive_game_clock_start
        drive_game_clock_end drive_start_yard_line drive_end_yard_line location roof surface home_coach away_coach
        stadium_id game_stadium passer rusher receiver passer_id rusher_id receiver_id name id fantasy_player_name
        fantasy_player_id fantasy fantasy_id
    """),
}
# The columns that `nfl.plays` has under other names.
PLAY_FIELDS = {"desc": "description", "time": "clock", "sp": "scoring"}
# Those that a field of `nfl.plays` is worked out from.
PLAY_SOURCES = {"td_player_id": "scorer_player_id", "kicker_player_id": "scorer_player_id"}
# Those that `nfl.drives` has.
DRIVE_FIELDS = {
    "fixed_drive": "drive",
    "fixed_drive_result": "result",
    "drive_play_count": "play_count",
    "drive_time_of_possession": "seconds",
    "drive_start_yard_line": "start_yardline_100",
    "ydsnet": "yards",
}
PBP = Relation(name="pbp", columns=_COLUMNS, scope=("game_id",), key=("play_id",))
