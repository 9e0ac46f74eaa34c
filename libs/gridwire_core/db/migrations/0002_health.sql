-- health: what should exist, and what was concluded about it. The health service alone writes it.

create schema health;

-- Every distinct schedule that a provider has shown, by a hash of its games.
create table health.observations (
    observation_id text primary key,
    provider text not null,
    season smallint not null,
    week smallint,
    games jsonb not null,
    first_seen_at timestamptz not null default now(),
    last_seen_at timestamptz not null default now()
);

-- Each game that a provider has ever listed, as it last did. `listed` turns false when a schedule drops it.
create table health.sightings (
    provider text not null,
    game_id text collate "C" not null,
    season smallint not null,
    week smallint not null,
    body jsonb not null,
    listed boolean not null,
    as_of timestamptz,
    observation_id text not null references health.observations,
    first_seen_at timestamptz not null default now(),
    primary key (provider, game_id)
);

create table health.verdicts (
    verdict_id uuid primary key,
    game_id text collate "C" not null,
    position integer not null check (position > 0),
    supersedes uuid,
    state text not null check (state in ('available', 'pending', 'incomplete')),
    reason text,
    revision integer not null,
    publication_id uuid,
    expected text not null,
    seen text not null,
    findings jsonb not null,
    attestation_ids uuid[] not null,
    observation_ids text[] not null,
    decided_at timestamptz not null,
    previous_position integer generated always as (position - 1) stored,
    -- Together these make each game's verdicts one chain, which cannot fork.
    unique (game_id, position),
    unique (game_id, position, verdict_id),
    check ((position = 1) = (supersedes is null)),
    foreign key (game_id, previous_position, supersedes) references health.verdicts (game_id, position, verdict_id),
    constraint available_has_evidence
        check (state <> 'available' or publication_id = any(attestation_ids) is true and observation_ids <> '{}')
);
call ledger.append_only('health.verdicts');

-- The public side of each game's newest verdict, with its place in the schedule. It names no provider.
create table health.expected_games (
    game_id text collate "C" primary key,
    superseded_by text collate "C",
    season smallint not null,
    week smallint not null,
    game_type text not null,
    gameday date not null,
    kickoff timestamptz,
    neutral_site boolean not null,
    away_team text not null,
    home_team text not null,
    due_at timestamptz,
    verdict_id uuid not null references health.verdicts,
    state text not null,
    reason text,
    publication_id uuid,
    as_of timestamptz not null
);
create index on health.expected_games (season, week);

create table health.controller (
    only_row boolean primary key default true check (only_row),
    swept_at timestamptz,
    valid_until timestamptz,
    audited_up_to text collate "C" not null default '',
    limitations jsonb not null default '[]',
    dry_run boolean
);
comment on column health.controller.dry_run is 'How the health service that started last is configured.';
insert into health.controller default values;

create table health.lanes (
    lane text primary key,
    state text not null,
    alarm boolean not null,
    detail text not null,
    since timestamptz not null
);

-- Alarms and their clearings, until the webhook has taken them.
create table health.notices (
    id bigint generated always as identity primary key,
    text text not null
);

create table health.repairs (
    repair_id uuid not null,
    game_id text collate "C" not null,
    lane text not null,
    season smallint not null,
    episode text not null,
    requested_at timestamptz not null,
    leased_until timestamptz not null,
    primary key (repair_id, game_id)
);

-- Computed when read, so that a controller that has stopped cannot leave a game `available`. Not by now(), which stands
-- still inside a reader's transaction.
create view health.game_states with (security_invoker) as
select game_id, season, week, game_type, away_team, home_team, superseded_by, revision,
    case finding when 'verified' then 'available'
        when 'moved' then 'pending' when 'called_off' then 'pending' when 'unverified' then 'pending'
        when 'not_due' then 'pending' else 'incomplete' end as state,
    case finding
        when 'verified' then null
        when 'moved' then 'The game has moved to another week.'
        when 'called_off' then 'The game has been postponed or canceled.'
        when 'unverified' then 'The official result has not been verified yet.'
        when 'not_due' then 'The official result is not due yet.'
        when 'judged' then verdict_reason
        when 'rows_gone' then 'Part of the official record is missing.'
        when 'failed_checks' then 'The official record is incomplete or does not add up.'
        when 'overdue' then 'The official result is overdue.'
    end as reason
from (
    select known.*, coalesce(g.game_type, e.game_type) as game_type, coalesce(g.revision, 0) as revision,
        coalesce(g.superseded_by, e.superseded_by) as superseded_by, e.reason as verdict_reason,
        case
            when coalesce(g.superseded_by, e.superseded_by) is not null then 'moved'
            when e.state = 'incomplete' and e.publication_id is not distinct from g.publication_id then 'judged'
            when e.publication_id is not null and g.publication_id is null then 'rows_gone'
            when g.status = 'final' and not exists (
                select from nfl.player_game_stats s where s.game_id = g.game_id and nfl.is_stable(s.source)
            ) then 'rows_gone'
            when e.state = 'available' and e.publication_id = g.publication_id then
                case when (select statement_timestamp() between swept_at and valid_until from health.controller)
                    then 'verified' else 'unverified' end
            when g.failed_checks <> '{}' then 'failed_checks'
            when g.status = 'final' then 'unverified'
            when g.status in ('postponed', 'canceled') or e.game_id is not null and e.due_at is null then 'called_off'
            when statement_timestamp() > coalesce(e.due_at, coalesce(g.kickoff, g.gameday + 1) + interval '36 hours')
                then 'overdue'
            else 'not_due'
        end as finding
    from (
        select game_id, season, week, away_team, home_team from nfl.games
        union
        select game_id, season, week, away_team, home_team from health.expected_games
    ) known
    left join nfl.games g using (game_id)
    left join health.expected_games e using (game_id)
) games;

grant usage on schema health to gridwire_health, gridwire_reader;
grant select on all tables in schema health to gridwire_health;
grant insert on health.verdicts to gridwire_health;
grant insert, update, delete
    on health.observations, health.sightings, health.expected_games, health.lanes, health.notices, health.repairs
    to gridwire_health;
grant update on health.controller to gridwire_health;
grant select on health.game_states, health.expected_games to gridwire_reader;
grant select (swept_at, valid_until) on health.controller to gridwire_reader;
grant select (lane, state, alarm, since) on health.lanes to gridwire_reader;
