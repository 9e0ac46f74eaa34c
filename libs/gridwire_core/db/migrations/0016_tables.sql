-- Rosters, snaps, depth charts, Next Gen Stats and charting, under nflverse's names.

create table nfl.rosters (
    season smallint not null, week smallint not null, team text not null, gsis_id text collate "C", game_type text,
    status text, status_description_abbr text, full_name text, first_name text, last_name text, football_name text,
    position text, depth_chart_position text, ngs_position text, jersey_number smallint, height smallint,
    weight smallint, years_exp smallint, entry_year smallint, rookie_year smallint, draft_number smallint,
    birth_date date, draft_club text, college text, headshot_url text, espn_id text, yahoo_id text, rotowire_id text,
    pff_id text, fantasy_data_id text, sleeper_id text, gsis_it_id text, sportradar_id text, pfr_id text, esb_id text,
    smart_id text,
    player_id text collate "C" generated always as (gsis_id) stored
);
create index on nfl.rosters (season, week, team);
create index on nfl.rosters (player_id);

create table nfl.snap_counts (
    game_id text collate "C" not null, pfr_game_id text, game_type text, season smallint not null,
    week smallint not null, pfr_player_id text collate "C" not null, player text, position text, team text not null,
    opponent text, offense_snaps smallint not null, defense_snaps smallint not null, st_snaps smallint not null,
    offense_pct double precision, defense_pct double precision, st_pct double precision,
    player_id text collate "C",
    team_is_whole boolean not null default false,
    primary key (game_id, pfr_player_id)
);
create index on nfl.snap_counts (season, game_id);
create index on nfl.snap_counts (player_id, season);
comment on column nfl.snap_counts.player_id is 'Null where the row could not be matched to one player of its team.';
comment on column nfl.snap_counts.team_is_whole is 'A player of this team who has no row in this game had no snap.';

-- When each season's snaps were last matched to other players than before.
create table nfl.snap_matchings (season smallint primary key, matched_at timestamptz not null);

create table nfl.depth_charts (
    season smallint not null, team text not null, week smallint, dt timestamptz, until timestamptz,
    gsis_id text collate "C", espn_id text, pos_grp_id text, pos_id text, player_name text, pos_grp text, pos_name text,
    pos_abb text, pos_slot smallint, pos_rank smallint, club_code text, game_type text, formation text,
    depth_position text, position text, full_name text, first_name text, last_name text, football_name text,
    elias_id text, depth_team smallint, jersey_number smallint,
    player_id text collate "C" generated always as (gsis_id) stored,
    slot text generated always as (coalesce(pos_abb, depth_position)) stored,
    depth smallint generated always as (coalesce(pos_rank, depth_team)) stored
);
create index on nfl.depth_charts (season, team);
comment on table nfl.depth_charts is 'To 2024 a slot in a week. From 2025 a slot from dt, and before until if it has one.';

-- Each row that a team's chart has had, with the revisions between which it had it.
create table nfl.depth_chart_revisions (
    season smallint not null,
    team text not null,
    revision integer not null,
    recorded_at timestamptz not null default clock_timestamp(),
    primary key (season, team, revision)
);
call ledger.append_only('nfl.depth_chart_revisions');

create table nfl.depth_chart_history (
    season smallint not null,
    team text not null,
    added_in integer not null,
    removed_in integer,
    entry jsonb not null
);
create index on nfl.depth_chart_history (season, team);

create function nfl.record_depth_chart(of_season integer, of_team text) returns void
language sql set timezone = 'UTC' set extra_float_digits = 1 as $$
    with next as (
        insert into nfl.depth_chart_revisions
        select of_season, of_team, coalesce(max(revision), 0) + 1 from nfl.depth_chart_revisions
        where (season, team) = (of_season, of_team)
        returning revision
    ), chart as materialized (
        select jsonb_strip_nulls(to_jsonb(d)) as entry from nfl.depth_charts d where (season, team) = (of_season, of_team)
    ), removed as (
        update nfl.depth_chart_history set removed_in = (select revision from next)
        where (season, team) = (of_season, of_team) and removed_in is null and entry not in (select entry from chart)
    )
    insert into nfl.depth_chart_history
    select of_season, of_team, (select revision from next), null, entry from (
        select entry from chart
        except
        select entry from nfl.depth_chart_history where (season, team) = (of_season, of_team) and removed_in is null
    ) added
$$;

-- Cut at the first later revision, as the other histories are.
create function nfl.depth_charts_known_at(moment timestamptz) returns setof nfl.depth_charts language sql stable as $$
    select h.season, h.team, week, dt, until, gsis_id, espn_id, pos_grp_id, pos_id, player_name, pos_grp, pos_name,
        pos_abb, pos_slot, pos_rank, club_code, game_type, formation, depth_position,
        position, full_name, first_name, last_name, football_name, elias_id, depth_team,
        jersey_number, player_id, slot, depth
    from (
        select season, team, coalesce(min(revision) filter (where recorded_at > moment) - 1, max(revision)) as revision
        from nfl.depth_chart_revisions where moment is not null group by season, team
    ) known
    join nfl.depth_chart_history h on (h.season, h.team) = (known.season, known.team)
        and added_in <= revision and (removed_in <= revision) is not true,
        jsonb_populate_record(null::nfl.depth_charts, entry)
$$;

create table nfl.ngs_passing (
    season smallint not null, week smallint not null, season_type text not null,
    player_gsis_id text collate "C" not null, team_abbr text, player_display_name text, player_first_name text,
    player_last_name text, player_short_name text, player_position text, player_jersey_number smallint,
    attempts smallint, completions smallint, pass_yards smallint, pass_touchdowns smallint, interceptions smallint,
    avg_time_to_throw double precision, avg_completed_air_yards double precision,
    avg_intended_air_yards double precision, avg_air_yards_differential double precision,
    aggressiveness double precision, max_completed_air_distance double precision,
    avg_air_yards_to_sticks double precision, passer_rating double precision, completion_percentage double precision,
    expected_completion_percentage double precision, completion_percentage_above_expectation double precision,
    avg_air_distance double precision, max_air_distance double precision, team text, ngs_week smallint,
    player_id text collate "C" generated always as (player_gsis_id) stored,
    primary key (season, week, season_type, player_gsis_id)
);

create table nfl.ngs_rushing (
    season smallint not null, week smallint not null, season_type text not null,
    player_gsis_id text collate "C" not null, team_abbr text, player_display_name text, player_first_name text,
    player_last_name text, player_short_name text, player_position text, player_jersey_number smallint,
    rush_attempts smallint, rush_yards smallint, rush_touchdowns smallint, efficiency double precision,
    percent_attempts_gte_eight_defenders double precision, avg_time_to_los double precision,
    avg_rush_yards double precision, expected_rush_yards double precision, rush_yards_over_expected double precision,
    rush_yards_over_expected_per_att double precision, rush_pct_over_expected double precision, team text,
    ngs_week smallint,
    player_id text collate "C" generated always as (player_gsis_id) stored,
    primary key (season, week, season_type, player_gsis_id)
);

create table nfl.ngs_receiving (
    season smallint not null, week smallint not null, season_type text not null,
    player_gsis_id text collate "C" not null, team_abbr text, player_display_name text, player_first_name text,
    player_last_name text, player_short_name text, player_position text, player_jersey_number smallint,
    receptions smallint, targets smallint, yards smallint, rec_touchdowns smallint, avg_cushion double precision,
    avg_separation double precision, avg_intended_air_yards double precision,
    percent_share_of_intended_air_yards double precision, catch_percentage double precision, avg_yac double precision,
    avg_expected_yac double precision, avg_yac_above_expectation double precision, team text, ngs_week smallint,
    player_id text collate "C" generated always as (player_gsis_id) stored,
    primary key (season, week, season_type, player_gsis_id)
);

create table nfl.ftn_charting (
    nflverse_game_id text collate "C" not null, nflverse_play_id integer not null, ftn_game_id integer,
    ftn_play_id integer, season smallint not null, week smallint not null, n_offense_backfield smallint,
    n_defense_box smallint, n_blitzers smallint, n_pass_rushers smallint, starting_hash text, qb_location text,
    read_thrown text, is_no_huddle boolean, is_motion boolean, is_play_action boolean, is_screen_pass boolean,
    is_rpo boolean, is_trick_play boolean, is_qb_out_of_pocket boolean, is_interception_worthy boolean,
    is_throw_away boolean, is_catchable_ball boolean, is_contested_ball boolean, is_created_reception boolean,
    is_drop boolean, is_qb_sneak boolean, is_qb_fault_sack boolean,
    game_id text collate "C" generated always as (nflverse_game_id) stored,
    play_id integer generated always as (nflverse_play_id) stored,
    primary key (nflverse_game_id, nflverse_play_id)
);
create index on nfl.ftn_charting (season, nflverse_game_id);
create index on nfl.ftn_charting (game_id);
comment on table nfl.ftn_charting is 'FTN Data via nflverse, under CC BY-SA 4.0.';

create view nfl.table_coverage with (security_invoker) as
select relation, season, scope, rows, sha256 is not null and not is_short as as_released, release_id, recorded_at
from ledger.packed_units;
comment on view nfl.table_coverage is 'Each week, game or team that a table has rows for. Of any other, nothing is known.';

grant select (relation, season, scope, rows, sha256, is_short, release_id, recorded_at) on ledger.packed_units
    to gridwire_reader;

-- The table lanes' states. health.lanes has only the lanes that the first release knew.
create table health.table_lanes (like health.lanes including all);

grant select
    on nfl.rosters, nfl.snap_counts, nfl.snap_matchings, nfl.depth_charts, nfl.depth_chart_revisions,
        nfl.depth_chart_history, nfl.ngs_passing, nfl.ngs_rushing, nfl.ngs_receiving, nfl.ftn_charting,
        nfl.table_coverage
    to gridwire_publisher, gridwire_health, gridwire_reader;
grant insert, update, delete
    on nfl.rosters, nfl.snap_counts, nfl.depth_charts, nfl.ngs_passing, nfl.ngs_rushing, nfl.ngs_receiving,
        nfl.ftn_charting
    to gridwire_publisher;
grant insert, update on nfl.snap_matchings to gridwire_publisher;
grant insert on nfl.depth_chart_revisions to gridwire_publisher;
grant insert, update (removed_in) on nfl.depth_chart_history to gridwire_publisher;
grant select, insert, update on health.table_lanes to gridwire_health;
grant select (lane, state, alarm, since) on health.table_lanes to gridwire_reader;
