-- The NBA.

call ledger.add_league('nba', 'sportsdataverse', 'Labelled CC BY 4.0. Made from ESPN, for which that grants nothing');

alter table nba.situations add period smallint;

create table nba.team_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    team text collate "C" not null,
    primary key (game_id, team)
);

create table nba.player_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    player_id text collate "C" not null,
    team text not null,
    primary key (game_id, player_id)
);

-- Upstream keeps no history, so a team's list is only ever appended.
create table nba.injury_reports (
    team text not null,
    revision integer not null,
    version bigint not null,
    first_seen_at timestamptz not null,
    release_id text not null,
    players jsonb not null,
    changes jsonb not null,
    primary key (team, revision)
);
call ledger.append_only('nba.injury_reports');
grant insert on nba.injury_reports to gridwire_publisher;

create view nba.injuries with (security_invoker) as
select team, entry.*, revision, first_seen_at
from (select distinct on (team) * from nba.injury_reports order by team, revision desc) newest,
    jsonb_to_recordset(players) as entry (
        player_id text, name text, position text, status text, body_part text, detail text, side text,
        expected_return date, date_modified timestamptz);
comment on view nba.injuries is 'Each team''s newest list. A player who is not listed is not thereby healthy.';

call ledger.open_league('nba', array[['teams', 'team_game_stats', 'team'], ['players', 'player_game_stats', 'player_id']]);
