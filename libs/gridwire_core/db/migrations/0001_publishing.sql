-- nfl:    what readers query. The publisher alone writes it.
-- ledger: the publisher's account of runs and evidence.
-- relay:  the outbox, which is also the change feed.

do $$
declare
    role_name text;
begin
    foreach role_name in array array['gridwire_publisher', 'gridwire_health', 'gridwire_reader'] loop
        -- Roles belong to the cluster, so another database may have made them.
        if to_regrole(role_name) is null then
            execute format('create role %I nologin', role_name);
        end if;
    end loop;
end $$;

create schema nfl;
create schema relay;

-- The fence ------------------------------------------------------------------------------------------------------

create table nfl.sources (
    source text primary key,
    provider text not null,
    terms text not null
);
insert into nfl.sources values
    ('nflverse', 'nflverse', 'CC BY 4.0'),
    ('live', 'ESPN''s unofficial site API', 'No licence. Provisional, and replaced by the official result');

create function nfl.is_stable(source text) returns boolean
language sql immutable parallel safe
return source <> 'live';
comment on function nfl.is_stable is 'The fence: the one test of whether a row belongs to the stable world.';

create procedure nfl.fence(target regclass) language plpgsql as $$
begin
    execute format('alter table %s add foreign key (source) references nfl.sources', target);
    execute format('alter table %s add constraint live_marks_agree
        check (nfl.is_stable(source) <> (extras ? ''liveBox''))', target);
    execute format('alter table %s enable row level security', target);
    -- In a scalar subquery the setting is read once for the statement, and not once for each row.
    execute format('create policy fence on %s for select to gridwire_reader
        using (nfl.is_stable(source) or (select current_setting(''gridwire.live'', true) = ''on''))', target);
    execute format('create policy probe on %s for select to gridwire_health using (true)', target);
end $$;
revoke all on procedure nfl.fence from public;

create function ledger.refuse_change() returns trigger language plpgsql as $$
begin
    raise exception '%.% is append-only', tg_table_schema, tg_table_name using errcode = 'restrict_violation';
end $$;

create procedure ledger.append_only(target regclass) language plpgsql as $$
begin
    execute format('create trigger append_only before update or delete or truncate on %s
        for each statement execute function ledger.refuse_change()', target);
end $$;
revoke all on procedure ledger.append_only from public;

-- Games ----------------------------------------------------------------------------------------------------------

create table nfl.games (
    game_id text collate "C" primary key,
    source text not null,
    extras jsonb not null default '{}',
    espn_id text,
    superseded_by text collate "C",
    season smallint not null,
    week smallint not null,
    game_type text not null check (game_type in ('REG', 'WC', 'DIV', 'CON', 'SB')),
    gameday date not null,
    kickoff timestamptz,
    neutral_site boolean not null,
    stadium text,
    away_team text not null,
    home_team text not null,
    status text not null check (status in ('scheduled', 'postponed', 'canceled', 'final')),
    away_score smallint,
    home_score smallint,
    away_periods smallint[] not null,
    home_periods smallint[] not null,
    overtime boolean,
    spread_line double precision,
    total_line double precision,
    away_moneyline integer,
    home_moneyline integer,
    as_of timestamptz not null,
    release_id text,
    version bigint not null,
    revision integer not null,
    settled boolean not null,
    failed_checks text[] not null,
    simulated boolean not null,
    publication_id uuid,
    season_type text not null generated always as (case game_type when 'REG' then 'REG' else 'POST' end) stored,
    constraint scores_only_when_final
        check (num_nonnulls(away_score, home_score) = case status when 'final' then 2 else 0 end),
    constraint finals_are_published
        check ((status = 'final') = (revision > 0) and (status = 'final') = (publication_id is not null)),
    constraint finals_are_official check (status <> 'final' or nfl.is_stable(source) and superseded_by is null)
);
comment on column nfl.games.publication_id is 'The attestation that vouches for the result and its parts.';
create unique index games_matchup on nfl.games (season, game_type, away_team, home_team) where superseded_by is null;
create index on nfl.games (season, week);

create table nfl.situations (
    game_id text collate "C" primary key references nfl.games,
    source text not null check (not nfl.is_stable(source)),
    extras jsonb not null,
    status text not null check (status in ('in_progress', 'halftime', 'delayed', 'final', 'unknown')),
    status_token text not null,
    away_score smallint,
    home_score smallint,
    away_periods smallint[] not null,
    home_periods smallint[] not null,
    overtime boolean,
    qtr smallint,
    clock text,
    possession text,
    down smallint,
    ydstogo smallint,
    yardline_100 smallint,
    away_timeouts smallint,
    home_timeouts smallint,
    last_play text,
    as_of timestamptz not null,
    fresh_until timestamptz not null,
    version bigint not null
);

create table nfl.counting_stats (
    completions smallint, attempts smallint, passing_yards smallint, passing_tds smallint,
    passing_interceptions smallint, sacks_suffered smallint, sack_yards_lost smallint, sack_fumbles smallint,
    sack_fumbles_lost smallint, passing_air_yards smallint, passing_yards_after_catch smallint,
    passing_first_downs smallint, passing_2pt_conversions smallint, passing_10 smallint, passing_16 smallint,
    passing_20 smallint, passing_40 smallint, carries smallint, rushing_yards smallint, rushing_tds smallint,
    rushing_fumbles smallint, rushing_fumbles_lost smallint, rushing_first_downs smallint,
    rushing_2pt_conversions smallint, rushing_10 smallint, rushing_12 smallint, rushing_20 smallint,
    rushing_40 smallint, receptions smallint, targets smallint, receiving_yards smallint, receiving_tds smallint,
    receiving_fumbles smallint, receiving_fumbles_lost smallint, receiving_air_yards smallint,
    receiving_yards_after_catch smallint, receiving_first_downs smallint, receiving_2pt_conversions smallint,
    receiving_10 smallint, receiving_16 smallint, receiving_20 smallint, receiving_40 smallint,
    special_teams_tds smallint, def_tackles_solo smallint, def_tackles_with_assist smallint,
    def_tackle_assists smallint, def_tackles_combined smallint, def_tackles_for_loss smallint,
    def_tackles_for_loss_yards smallint, def_fumbles_forced smallint, def_sacks double precision,
    def_sack_yards double precision, def_qb_hits smallint, def_interceptions smallint,
    def_interception_yards smallint, def_pass_defended smallint, def_tds smallint, def_fumbles smallint,
    def_safeties smallint, def_punt_blocks smallint, def_pat_blocks smallint, def_fg_blocks smallint,
    def_2pt_atts smallint, def_2pt_made smallint, misc_yards smallint, fumble_recovery_own smallint,
    fumble_recovery_yards_own smallint, fumble_recovery_opp smallint, fumble_recovery_yards_opp smallint,
    fumble_recovery_tds smallint, penalties smallint, penalty_yards smallint, fumbles_forced_by_opp smallint,
    fumbles_not_forced smallint, fumbles_out_of_bounds smallint, fumbles_total smallint,
    fumbles_lost_total smallint, punt_returns smallint, punt_return_yards smallint, kickoff_returns smallint,
    kickoff_return_yards smallint, fg_made smallint, fg_att smallint, fg_missed smallint, fg_blocked smallint,
    fg_long smallint, fg_made_0_19 smallint, fg_made_20_29 smallint, fg_made_30_39 smallint, fg_made_40_49 smallint,
    fg_made_50_59 smallint, fg_made_60_ smallint, fg_missed_0_19 smallint, fg_missed_20_29 smallint,
    fg_missed_30_39 smallint, fg_missed_40_49 smallint, fg_missed_50_59 smallint, fg_missed_60_ smallint,
    fg_made_distance smallint, fg_missed_distance smallint, fg_blocked_distance smallint, pat_made smallint,
    pat_att smallint, pat_missed smallint, pat_blocked smallint, gwfg_made smallint, gwfg_att smallint,
    gwfg_missed smallint, gwfg_blocked smallint, gwfg_distance smallint, pt_att smallint, pt_blocked smallint,
    pt_long smallint, pt_yards smallint, pt_inside_20 smallint, pt_out_of_bounds smallint, pt_downed smallint,
    pt_touchback smallint, pt_fair_caught smallint, pt_returned smallint, pt_return_yards smallint,
    pt_return_tds smallint, pt_net_yards smallint
);

-- A game's parts have no foreign key to it. They are written only in its transaction, health compares them with what
-- was published, and a check for each row would take a fifth of the database's time in a load.
create table nfl.player_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    player_id text collate "C" not null,
    name text,
    position text,
    team text not null,
    fantasy_points double precision,
    fantasy_points_ppr double precision,
    like nfl.counting_stats,
    primary key (game_id, player_id)
);
create index on nfl.player_game_stats (player_id);

create table nfl.team_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    team text not null,
    timeouts smallint,
    like nfl.counting_stats,
    primary key (game_id, team)
);

-- Totals add up the counting stats, and take the greatest of a long.
-- One view keeps the regular season and the playoffs apart, and the other combines them.
do $$
declare
    definition constant text := $view$
        create view nfl.%I with (security_invoker) as
        select g.season, %s as season_type, s.player_id,
            (array_agg(s.name order by g.week desc))[1] as name,
            (array_agg(s.position order by g.week desc))[1] as position,
            (array_agg(s.team order by g.week desc))[1] as team,
            array_agg(distinct s.team) as teams,
            count(*) as games,
            array_agg(g.game_id order by g.week) as game_ids,
            round(sum(s.fantasy_points)::numeric, 2)::double precision as fantasy_points,
            round(sum(s.fantasy_points_ppr)::numeric, 2)::double precision as fantasy_points_ppr,
            %s
        from nfl.player_game_stats s join nfl.games g using (game_id)
        where nfl.is_stable(s.source)
        group by 1, 2, 3
    $view$;
    sums constant text := (
        select string_agg(
            format('%s(s.%I) as %2$I', case when attname like '%\_long' then 'max' else 'sum' end, attname),
            ', ' order by attnum)
        from pg_attribute where attrelid = 'nfl.counting_stats'::regclass and attnum > 0);
begin
    execute format(definition, 'player_season_totals', 'g.season_type', sums);
    execute format(definition, 'player_combined_totals', '''ALL''::text', sums);
end $$;
drop table nfl.counting_stats;

create table nfl.plays (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    sequence smallint not null,
    play_id integer,
    drive smallint,
    qtr smallint,
    clock text,
    posteam text,
    down smallint,
    ydstogo smallint,
    yardline_100 smallint,
    play_type text,
    description text,
    yards_gained smallint,
    scoring boolean,
    touchdown boolean,
    first_down boolean,
    penalty boolean,
    interception boolean,
    fumble_lost boolean,
    passer_player_id text,
    rusher_player_id text,
    receiver_player_id text,
    total_home_score smallint,
    total_away_score smallint,
    epa double precision,
    home_wp double precision,
    primary key (game_id, sequence)
);

create table nfl.drives (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    drive smallint not null,
    team text,
    result text,
    qtr smallint,
    clock text,
    start_yardline_100 smallint,
    end_yardline_100 smallint,
    play_count smallint,
    yards smallint,
    seconds smallint,
    primary key (game_id, drive)
);

call nfl.fence('nfl.games');
call nfl.fence('nfl.situations');
call nfl.fence('nfl.player_game_stats');
call nfl.fence('nfl.team_game_stats');
call nfl.fence('nfl.plays');
call nfl.fence('nfl.drives');

-- Trailing nulls are trimmed from a row's text, so that adding a column leaves every attested digest valid.
create function nfl.row_text(anyelement) returns text language sql stable as $$ select rtrim($1::text, ',)') $$;

create function nfl.text_digest(rows text) returns text language sql stable
return left(encode(sha256(convert_to(rows, 'UTF8')), 'hex'), 16);

create function nfl.game_digests(id text) returns jsonb language plpgsql stable set extra_float_digits = 1 as $$
begin
    return jsonb_strip_nulls(jsonb_build_object(
        'result', (
            select nfl.text_digest(
                row(away_team, home_team, away_score, home_score, away_periods, home_periods, overtime, revision,
                    failed_checks, publication_id)::text)
            from nfl.games where game_id = id and status = 'final'),
        'teams', (
            select nfl.text_digest(string_agg(nfl.row_text(r), e'\n' order by r.team))
            from nfl.team_game_stats r where r.game_id = id and nfl.is_stable(r.source)),
        'players', (
            select nfl.text_digest(string_agg(nfl.row_text(r), e'\n' order by r.player_id))
            from nfl.player_game_stats r where r.game_id = id and nfl.is_stable(r.source)),
        'plays', (
            select nfl.text_digest(string_agg(nfl.row_text(r), e'\n' order by r.sequence))
            from nfl.plays r where r.game_id = id and nfl.is_stable(r.source)),
        'drives', (
            select nfl.text_digest(string_agg(nfl.row_text(r), e'\n' order by r.drive))
            from nfl.drives r where r.game_id = id and nfl.is_stable(r.source))));
end $$;
comment on function nfl.game_digests is 'A hash of each official part that a game has rows for.';

create table nfl.corrections (
    game_id text collate "C" not null,
    revision integer not null,
    version bigint not null,
    release_id text not null,
    corrected_at timestamptz not null,
    cause text not null check (cause in ('upstream', 'mapping', 'completed')),
    whole_parts text[] not null,
    changes jsonb not null,
    total_changes integer not null,
    primary key (game_id, revision)
);
call ledger.append_only('nfl.corrections');

create table nfl.players (
    player_id text collate "C" primary key,
    name text,
    position text,
    latest_team text,
    espn_id text,
    birth_date date,
    college text,
    rookie_season smallint,
    last_season smallint,
    headshot_url text
);
create index on nfl.players (espn_id);

create table nfl.teams (
    team text collate "C" primary key,
    name text,
    nickname text,
    conference text,
    division text,
    color text,
    alternate_color text
);

-- Injuries -------------------------------------------------------------------------------------------------------

create table nfl.injury_reports (
    season smallint not null,
    week smallint not null,
    team text not null,
    revision integer not null,
    first_seen_at timestamptz not null,
    release_id text not null,
    players jsonb not null,
    changes jsonb not null,
    primary key (season, week, team, revision)
);
call ledger.append_only('nfl.injury_reports');

create table nfl.injury_heads (
    season smallint not null,
    week smallint not null,
    team text not null,
    revision integer not null,
    game_id text collate "C",
    version bigint not null,
    primary key (season, week, team),
    foreign key (season, week, team, revision) references nfl.injury_reports
);

create view nfl.injuries with (security_invoker) as
select season, week, team, h.game_id, entry.*, revision, r.first_seen_at
from nfl.injury_heads h
join nfl.injury_reports r using (season, week, team, revision)
cross join jsonb_to_recordset(r.players) as entry (
    player_id text, name text, position text, report_status text, report_primary_injury text,
    report_secondary_injury text, practice_status text, practice_primary_injury text, practice_secondary_injury text);
comment on view nfl.injuries is 'Current reports. A player who is absent is not listed, which is not the same as healthy.';

-- The ledger -----------------------------------------------------------------------------------------------------

create table ledger.marks (
    lane text not null,
    season smallint not null,
    dataset text not null,
    updated_at timestamptz not null,
    sha256 text not null,
    mapping_version integer not null,
    name text not null,
    primary key (lane, season, dataset)
);

create table ledger.mark_resets (
    lane text not null,
    season smallint not null,
    marks jsonb not null,
    reason text not null,
    operator text not null,
    reset_at timestamptz not null default now()
);
call ledger.append_only('ledger.mark_resets');

create table ledger.runs (
    run_id uuid primary key,
    lane text not null,
    season smallint not null,
    opening json,
    advanced_heads text[] not null default '{}',
    opened_at timestamptz not null,
    receipt jsonb,
    closed_at timestamptz,
    check ((receipt is null) = (closed_at is null))
);
create index on ledger.runs (lane, closed_at);

-- What has become of each unit of an open run. A null outcome means that it has not arrived.
create table ledger.run_units (
    run_id uuid not null references ledger.runs on delete cascade,
    unit text not null,
    outcome text check (outcome in ('inserted', 'replaced', 'reused', 'held', 'refused')),
    reason text,
    wrote boolean not null default false,
    primary key (run_id, unit)
);

-- Each season's newest admitted opening, which knows a release's units without its files being read again.
create table ledger.openings (
    lane text not null,
    season smallint not null,
    opening json not null,
    primary key (lane, season)
);

-- The unit last committed under each name. Its bytes need not be read again, unless it is held or due to settle.
create table ledger.units (
    lane text not null,
    unit text not null,
    sha256 text not null,
    mapping_version integer not null,
    as_of timestamptz,
    settles_at timestamptz,
    primary key (lane, unit)
);

-- Games whose newest official content is not the one stored. A disputed unit is kept so that it can be decided again
-- without waiting for a run.
create table ledger.holds (
    game_id text collate "C" primary key,
    kind text not null,
    detail text not null,
    attestation_id uuid not null,
    disputed_opening json,
    disputed_unit bytea
);

create table ledger.attestations (
    position bigint generated always as identity primary key,
    attestation_id uuid not null unique,
    game_id text collate "C" not null,
    kind text not null check (kind in ('publication', 'hold', 'handover', 'review')),
    body jsonb not null
);
create index on ledger.attestations (game_id, kind, position);
call ledger.append_only('ledger.attestations');

-- The newest live snapshot taken for each matchup. It outlives the live rows, so a late one cannot bring them back.
create table ledger.live_marks (
    matchup text primary key,
    observed_at timestamptz not null
);

-- What became of each live snapshot, until the lane's next receipt reports it.
create table ledger.live_outcomes (
    game_id text not null,
    outcome text not null,
    reason text
);

-- The outbox -----------------------------------------------------------------------------------------------------

create table relay.outbox (
    id bigint generated always as identity primary key,
    source text not null,
    extras jsonb not null,
    topic text not null,
    key text not null,
    headers jsonb not null,
    value bytea not null,
    summary json,
    created_at timestamptz not null default now(),
    position bigint unique,
    sent_at timestamptz
);
comment on column relay.outbox.summary is 'What the change feed shows. Null for an event that it leaves out.';
comment on column relay.outbox.position is 'Given by the relay after commit, since ids are not in commit order.';
create index outbox_unsent on relay.outbox (id) where sent_at is null;
create index on relay.outbox (sent_at);
call nfl.fence('relay.outbox');
create policy relay on relay.outbox to gridwire_publisher, gridwire_health using (true) with check (true);

do $$
begin
    alter table relay.outbox alter value set compression lz4;
exception when feature_not_supported then
    null;
end $$;

-- Positions up to this one have been pruned, so a cursor before it has expired.
create table relay.horizon (position bigint not null);
insert into relay.horizon values (0);

-- The relay that has records on their way to Kafka. It raises the beat for as long as it waits.
create table relay.turn (holder uuid, beat bigint not null);
insert into relay.turn values (null, 0);

-- Rights ---------------------------------------------------------------------------------------------------------

grant usage on schema nfl, relay to gridwire_publisher, gridwire_health, gridwire_reader;
grant usage on schema ledger to gridwire_publisher, gridwire_health;
grant select on all tables in schema nfl to gridwire_publisher, gridwire_health, gridwire_reader;
grant select on all tables in schema ledger to gridwire_publisher, gridwire_health;

grant insert on nfl.corrections, nfl.injury_reports, ledger.attestations to gridwire_publisher;
grant insert, update on nfl.players, nfl.teams, nfl.injury_heads to gridwire_publisher;
grant insert, update, delete
    on ledger.marks, ledger.runs, ledger.run_units, ledger.openings, ledger.units, ledger.holds, ledger.live_marks,
        ledger.live_outcomes
    to gridwire_publisher;

grant select, insert, update on relay.outbox to gridwire_publisher, gridwire_health;
grant select, update on relay.turn to gridwire_publisher, gridwire_health;
grant delete on relay.outbox to gridwire_publisher;
grant select, update on relay.horizon to gridwire_publisher;
grant select (position, source, topic, key, headers, summary, created_at) on relay.outbox to gridwire_reader;
grant select on relay.horizon to gridwire_health, gridwire_reader;
