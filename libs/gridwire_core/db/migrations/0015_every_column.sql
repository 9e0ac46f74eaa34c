-- Every column of nflverse's schedule, lines and plays. A new column is null until its season's next run, and comes
-- last in its row, which leaves every attested digest valid.

alter table nfl.games
    add away_rest integer, add home_rest integer, add div_game integer, add roof text, add surface text,
    add temp integer, add wind integer, add away_qb_id text, add home_qb_id text, add away_qb_name text,
    add home_qb_name text, add away_coach text, add home_coach text, add referee text, add away_spread_odds integer,
    add home_spread_odds integer, add under_odds integer, add over_odds integer, add stadium_id text,
    add old_game_id text, add gsis text, add nfl_detail_id text, add pfr text, add pff text, add ftn text;

alter table nfl.team_game_stats
    add passing_epa double precision, add passing_cpoe double precision, add rushing_epa double precision,
    add receiving_epa double precision, add fg_pct double precision, add pat_pct double precision,
    add fg_made_list text, add fg_missed_list text, add fg_blocked_list text;

alter table nfl.player_game_stats
    add passing_epa double precision, add passing_cpoe double precision, add rushing_epa double precision,
    add receiving_epa double precision, add fg_pct double precision, add pat_pct double precision,
    add fg_made_list text, add fg_missed_list text, add fg_blocked_list text, add pacr double precision,
    add racr double precision, add target_share double precision, add air_yards_share double precision,
    add wopr double precision, add player_name text, add position_group text, add headshot_url text;

alter table nfl.players
    add height smallint, add weight smallint, add draft_year smallint, add draft_round smallint,
    add draft_pick smallint, add draft_team text, add pfr_id text collate "C", add pff_id text, add otc_id text,
    add nfl_id text;
create index on nfl.players (pfr_id);

-- nflverse's other columns follow from those that are stored. They are in views, since `result`, `total`, `season` or
-- `week` in the tables themselves would make the joins that people have already written ambiguous.
create function nfl.schedule_columns(g nfl.games)
returns table (weekday text, gametime text, location text, result integer, total integer, espn text)
language sql stable as $$
    select to_char(g.gameday, 'FMDay'), to_char(g.kickoff at time zone 'America/New_York', 'HH24:MI'),
        case when g.neutral_site then 'Neutral' else 'Home' end,
        g.home_score::integer - g.away_score, g.home_score::integer + g.away_score, g.espn_id
$$;

create view nfl.schedules with (security_invoker) as
select game_id, season, game_type, week, gameday, weekday, gametime, away_team, away_score, home_team, home_score,
    location, result, total, overtime::integer as overtime, old_game_id, gsis, nfl_detail_id, pfr, pff, espn, ftn,
    away_rest, home_rest, away_moneyline, home_moneyline, spread_line, away_spread_odds, home_spread_odds, total_line,
    under_odds, over_odds, div_game, roof, surface, temp, wind, away_qb_id, home_qb_id, away_qb_name, home_qb_name,
    away_coach, home_coach, referee, stadium_id, stadium
from nfl.games g, nfl.schedule_columns(g)
where superseded_by is null and nfl.is_stable(source);

create view nfl.player_stats with (security_invoker) as
select g.season, g.week, g.season_type,
    case s.team when g.home_team then g.away_team else g.home_team end as opponent_team,
    s.name as player_display_name, s.*
from nfl.player_game_stats s join nfl.games g using (game_id)
where nfl.is_stable(s.source);

create view nfl.team_stats with (security_invoker) as
select g.season, g.week, g.season_type,
    case s.team when g.home_team then g.away_team else g.home_team end as opponent_team, s.*
from nfl.team_game_stats s join nfl.games g using (game_id)
where nfl.is_stable(s.source);

-- A row is near the size at which PostgreSQL would compress it, which would slow every load and every query.
create table nfl.pbp (
    play_id integer not null, game_id text collate "C" not null, old_game_id text, home_team text, away_team text,
    season_type text, week smallint, posteam text, posteam_type text, defteam text, side_of_field text,
    yardline_100 smallint, game_date date, quarter_seconds_remaining smallint, half_seconds_remaining smallint,
    game_seconds_remaining smallint, game_half text, quarter_end smallint, drive smallint, sp smallint, qtr smallint,
    down smallint, goal_to_go smallint, "time" text, yrdln text, ydstogo smallint, ydsnet smallint, "desc" text,
    play_type text, yards_gained smallint, shotgun smallint, no_huddle smallint, qb_dropback smallint,
    qb_kneel smallint, qb_spike smallint, qb_scramble smallint, pass_length text, pass_location text,
    air_yards smallint, yards_after_catch smallint, run_location text, run_gap text, field_goal_result text,
    kick_distance smallint, extra_point_result text, two_point_conv_result text, home_timeouts_remaining smallint,
    away_timeouts_remaining smallint, timeout smallint, timeout_team text, td_team text, td_player_name text,
    td_player_id text, posteam_timeouts_remaining smallint, defteam_timeouts_remaining smallint,
    total_home_score smallint, total_away_score smallint, posteam_score smallint, defteam_score smallint,
    score_differential smallint, posteam_score_post smallint, defteam_score_post smallint,
    score_differential_post smallint, no_score_prob double precision, opp_fg_prob double precision,
    opp_safety_prob double precision, opp_td_prob double precision, fg_prob double precision,
    safety_prob double precision, td_prob double precision, extra_point_prob double precision,
    two_point_conversion_prob double precision, ep double precision, epa double precision,
    total_home_epa double precision, total_away_epa double precision, total_home_rush_epa double precision,
    total_away_rush_epa double precision, total_home_pass_epa double precision, total_away_pass_epa double precision,
    air_epa double precision, yac_epa double precision, comp_air_epa double precision, comp_yac_epa double precision,
    total_home_comp_air_epa double precision, total_away_comp_air_epa double precision,
    total_home_comp_yac_epa double precision, total_away_comp_yac_epa double precision,
    total_home_raw_air_epa double precision, total_away_raw_air_epa double precision,
    total_home_raw_yac_epa double precision, total_away_raw_yac_epa double precision, wp double precision,
    def_wp double precision, home_wp double precision, away_wp double precision, wpa double precision,
    vegas_wpa double precision, vegas_home_wpa double precision, home_wp_post double precision,
    away_wp_post double precision, vegas_wp double precision, vegas_home_wp double precision,
    total_home_rush_wpa double precision, total_away_rush_wpa double precision, total_home_pass_wpa double precision,
    total_away_pass_wpa double precision, air_wpa double precision, yac_wpa double precision,
    comp_air_wpa double precision, comp_yac_wpa double precision, total_home_comp_air_wpa double precision,
    total_away_comp_air_wpa double precision, total_home_comp_yac_wpa double precision,
    total_away_comp_yac_wpa double precision, total_home_raw_air_wpa double precision,
    total_away_raw_air_wpa double precision, total_home_raw_yac_wpa double precision,
    total_away_raw_yac_wpa double precision, punt_blocked smallint, first_down_rush smallint, first_down_pass smallint,
    first_down_penalty smallint, third_down_converted smallint, third_down_failed smallint,
    fourth_down_converted smallint, fourth_down_failed smallint, incomplete_pass smallint, touchback smallint,
    interception smallint, punt_inside_twenty smallint, punt_in_endzone smallint, punt_out_of_bounds smallint,
    punt_downed smallint, punt_fair_catch smallint, kickoff_inside_twenty smallint, kickoff_in_endzone smallint,
    kickoff_out_of_bounds smallint, kickoff_downed smallint, kickoff_fair_catch smallint, fumble_forced smallint,
    fumble_not_forced smallint, fumble_out_of_bounds smallint, solo_tackle smallint, safety smallint, penalty smallint,
    tackled_for_loss smallint, fumble_lost smallint, own_kickoff_recovery smallint, own_kickoff_recovery_td smallint,
    qb_hit smallint, rush_attempt smallint, pass_attempt smallint, sack smallint, touchdown smallint,
    pass_touchdown smallint, rush_touchdown smallint, return_touchdown smallint, extra_point_attempt smallint,
    two_point_attempt smallint, field_goal_attempt smallint, kickoff_attempt smallint, punt_attempt smallint,
    fumble smallint, complete_pass smallint, assist_tackle smallint, lateral_reception smallint, lateral_rush smallint,
    lateral_return smallint, lateral_recovery smallint, passer_player_id text, passer_player_name text,
    passing_yards smallint, receiver_player_id text, receiver_player_name text, receiving_yards smallint,
    rusher_player_id text, rusher_player_name text, rushing_yards smallint, lateral_receiver_player_id text,
    lateral_receiver_player_name text, lateral_receiving_yards smallint, lateral_rusher_player_id text,
    lateral_rusher_player_name text, lateral_rushing_yards smallint, lateral_sack_player_id text,
    lateral_sack_player_name text, interception_player_id text, interception_player_name text,
    lateral_interception_player_id text, lateral_interception_player_name text, punt_returner_player_id text,
    punt_returner_player_name text, lateral_punt_returner_player_id text, lateral_punt_returner_player_name text,
    kickoff_returner_player_name text, kickoff_returner_player_id text, lateral_kickoff_returner_player_id text,
    lateral_kickoff_returner_player_name text, punter_player_id text, punter_player_name text, kicker_player_name text,
    kicker_player_id text, own_kickoff_recovery_player_id text, own_kickoff_recovery_player_name text,
    blocked_player_id text, blocked_player_name text, tackle_for_loss_1_player_id text,
    tackle_for_loss_1_player_name text, tackle_for_loss_2_player_id text, tackle_for_loss_2_player_name text,
    qb_hit_1_player_id text, qb_hit_1_player_name text, qb_hit_2_player_id text, qb_hit_2_player_name text,
    forced_fumble_player_1_team text, forced_fumble_player_1_player_id text, forced_fumble_player_1_player_name text,
    forced_fumble_player_2_team text, forced_fumble_player_2_player_id text, forced_fumble_player_2_player_name text,
    solo_tackle_1_team text, solo_tackle_2_team text, solo_tackle_1_player_id text, solo_tackle_2_player_id text,
    solo_tackle_1_player_name text, solo_tackle_2_player_name text, assist_tackle_1_player_id text,
    assist_tackle_1_player_name text, assist_tackle_1_team text, assist_tackle_2_player_id text,
    assist_tackle_2_player_name text, assist_tackle_2_team text, assist_tackle_3_player_id text,
    assist_tackle_3_player_name text, assist_tackle_3_team text, assist_tackle_4_player_id text,
    assist_tackle_4_player_name text, assist_tackle_4_team text, tackle_with_assist smallint,
    tackle_with_assist_1_player_id text, tackle_with_assist_1_player_name text, tackle_with_assist_1_team text,
    tackle_with_assist_2_player_id text, tackle_with_assist_2_player_name text, tackle_with_assist_2_team text,
    pass_defense_1_player_id text, pass_defense_1_player_name text, pass_defense_2_player_id text,
    pass_defense_2_player_name text, fumbled_1_team text, fumbled_1_player_id text, fumbled_1_player_name text,
    fumbled_2_player_id text, fumbled_2_player_name text, fumbled_2_team text, fumble_recovery_1_team text,
    fumble_recovery_1_yards smallint, fumble_recovery_1_player_id text, fumble_recovery_1_player_name text,
    fumble_recovery_2_team text, fumble_recovery_2_yards smallint, fumble_recovery_2_player_id text,
    fumble_recovery_2_player_name text, sack_player_id text, sack_player_name text, half_sack_1_player_id text,
    half_sack_1_player_name text, half_sack_2_player_id text, half_sack_2_player_name text, return_team text,
    return_yards smallint, penalty_team text, penalty_player_id text, penalty_player_name text, penalty_yards smallint,
    replay_or_challenge smallint, replay_or_challenge_result text, penalty_type text,
    defensive_two_point_attempt smallint, defensive_two_point_conv smallint, defensive_extra_point_attempt smallint,
    defensive_extra_point_conv smallint, safety_player_name text, safety_player_id text, season smallint not null,
    cp double precision, cpoe double precision, series smallint, series_success smallint, series_result text,
    order_sequence double precision, start_time text, time_of_day text, stadium text, weather text, nfl_api_id text,
    play_clock text, play_deleted smallint, play_type_nfl text, special_teams_play smallint, st_play_type text,
    end_clock_time text, end_yard_line text, fixed_drive smallint, fixed_drive_result text, drive_real_start_time text,
    drive_play_count smallint, drive_time_of_possession text, drive_first_downs smallint, drive_inside20 smallint,
    drive_ended_with_score smallint, drive_quarter_start smallint, drive_quarter_end smallint,
    drive_yards_penalized smallint, drive_start_transition text, drive_end_transition text, drive_game_clock_start text,
    drive_game_clock_end text, drive_start_yard_line text, drive_end_yard_line text, drive_play_id_started integer,
    drive_play_id_ended integer, away_score smallint, home_score smallint, location text, result smallint,
    total smallint, spread_line double precision, total_line double precision, div_game smallint, roof text,
    surface text, temp smallint, wind smallint, home_coach text, away_coach text, stadium_id text, game_stadium text,
    aborted_play smallint, success smallint, passer text, passer_jersey_number smallint, rusher text,
    rusher_jersey_number smallint, receiver text, receiver_jersey_number smallint, pass smallint, rush smallint,
    first_down smallint, special smallint, play smallint, passer_id text, rusher_id text, receiver_id text, name text,
    jersey_number smallint, id text, fantasy_player_name text, fantasy_player_id text, fantasy text, fantasy_id text,
    out_of_bounds smallint, home_opening_kickoff smallint, qb_epa double precision, xyac_epa double precision,
    xyac_mean_yardage double precision, xyac_median_yardage double precision, xyac_success double precision,
    xyac_fd double precision, xpass double precision, pass_oe double precision,
    primary key (game_id, play_id)
) with (toast_tuple_target = 8160);
create index on nfl.pbp (season, game_id);
comment on table nfl.pbp is 'The official plays of nfl.plays, with all of nflverse''s columns and its values.';

-- What is stored of each unit of packed rows, which is all that deciding on the next one needs.
create table ledger.packed_units (
    relation text not null,
    season smallint not null,
    scope text[] not null,
    sha256 text,
    is_short boolean not null,
    rows integer not null,
    most_rows integer not null,
    filled jsonb not null,
    uniform text[] not null,
    release_id text not null,
    recorded_at timestamptz not null default clock_timestamp(),
    primary key (relation, season, scope)
);
comment on column ledger.packed_units.filled is 'The most values that each column has had.';
comment on column ledger.packed_units.sha256 is 'Null where rows or columns were kept from an earlier unit.';

-- An entry's time can change while its report does not, and a report is never changed. So the head has the newest.
alter table nfl.injury_heads add dates_modified jsonb not null default '{}';

create or replace view nfl.injuries with (security_invoker) as
select season, week, team, h.game_id, entry.*, revision, r.first_seen_at,
    (h.dates_modified ->> entry.player_id)::timestamptz as date_modified
from nfl.injury_heads h
join nfl.injury_reports r using (season, week, team, revision)
cross join jsonb_to_recordset(r.players) as entry (
    player_id text, name text, position text, report_status text, report_primary_injury text,
    report_secondary_injury text, practice_status text, practice_primary_injury text, practice_secondary_injury text);

create or replace function nfl.injuries_known_at(moment timestamptz) returns setof nfl.injuries language sql stable as $$
    select r.season, r.week, r.team, h.game_id, player_id, name, position, report_status, report_primary_injury,
        report_secondary_injury, practice_status, practice_primary_injury, practice_secondary_injury, r.revision,
        r.first_seen_at, date_modified
    from nfl.injury_heads_known_at(moment) h join nfl.injury_reports r using (season, week, team, revision),
        jsonb_populate_recordset(null::nfl.injuries, r.players)
$$;

grant select on nfl.schedules, nfl.player_stats, nfl.team_stats, nfl.pbp
    to gridwire_publisher, gridwire_health, gridwire_reader;
grant insert, update, delete on nfl.pbp to gridwire_publisher;
grant select, insert, update, delete on ledger.packed_units to gridwire_publisher;
