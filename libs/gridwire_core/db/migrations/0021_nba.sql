-- The NBA.

call ledger.add_league('nba', 'sportsdataverse', 'Labelled CC BY 4.0. Made from ESPN, for which that grants nothing');

alter table nba.situations add period smallint, add clock text, add period_over boolean;

create table nba.team_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    team text collate "C" not null,
    field_goals_made smallint,
    field_goals_attempted smallint,
    three_point_field_goals_made smallint,
    three_point_field_goals_attempted smallint,
    free_throws_made smallint,
    free_throws_attempted smallint,
    offensive_rebounds smallint,
    defensive_rebounds smallint,
    assists smallint,
    steals smallint,
    blocks smallint,
    turnovers smallint,
    fouls smallint,
    total_rebounds smallint,
    team_turnovers smallint,
    total_turnovers smallint,
    technical_fouls smallint,
    total_technical_fouls smallint,
    flagrant_fouls smallint,
    turnover_points smallint,
    fast_break_points smallint,
    points_in_paint smallint,
    largest_lead smallint,
    field_goal_pct double precision,
    three_point_field_goal_pct double precision,
    free_throw_pct double precision,
    primary key (game_id, team)
);

create table nba.player_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    player_id text collate "C" not null,
    team text not null,
    name text,
    position text,
    starter boolean,
    did_not_play boolean,
    ejected boolean,
    minutes double precision,
    points smallint,
    rebounds smallint,
    plus_minus smallint,
    field_goals_made smallint,
    field_goals_attempted smallint,
    three_point_field_goals_made smallint,
    three_point_field_goals_attempted smallint,
    free_throws_made smallint,
    free_throws_attempted smallint,
    offensive_rebounds smallint,
    defensive_rebounds smallint,
    assists smallint,
    steals smallint,
    blocks smallint,
    turnovers smallint,
    fouls smallint,
    primary key (game_id, player_id)
);
create index on nba.player_game_stats (player_id);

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

create view nba.standings with (security_invoker) as
select season, team,
    count(*) filter (where scored > allowed) as wins,
    count(*) filter (where scored < allowed) as losses,
    count(*) filter (where scored = allowed) as ties,
    round(avg((sign((scored - allowed)::numeric) + 1) / 2), 3)::double precision as win_percentage,
    coalesce(sum(scored), 0) as points_for,
    coalesce(sum(allowed), 0) as points_against
from nba.games
cross join lateral (values (home_team, home_score, away_score), (away_team, away_score, home_score))
    as side (team, scored, allowed)
where game_type = 'REG' and nfl.is_stable(source)
group by season, team;
comment on view nba.standings is 'Regular-season records, from official results alone.';

create view nba.player_totals with (security_invoker) as
select g.season, g.game_type, p.player_id,
    (array_agg(p.name order by g.gameday desc, g.game_id desc) filter (where p.name is not null))[1] as name,
    (array_agg(p.team order by g.gameday desc, g.game_id desc))[1] as team,
    count(*) as games,
    case when every(p.minutes is not null) then sum(p.minutes) end as minutes,
    case when every(p.points is not null) then sum(p.points) end as points,
    case when every(p.rebounds is not null) then sum(p.rebounds) end as rebounds,
    case when every(p.field_goals_made is not null) then sum(p.field_goals_made) end as field_goals_made,
    case when every(p.field_goals_attempted is not null) then sum(p.field_goals_attempted) end as field_goals_attempted,
    case when every(p.three_point_field_goals_made is not null) then sum(p.three_point_field_goals_made) end
        as three_point_field_goals_made,
    case when every(p.three_point_field_goals_attempted is not null) then sum(p.three_point_field_goals_attempted) end
        as three_point_field_goals_attempted,
    case when every(p.free_throws_made is not null) then sum(p.free_throws_made) end as free_throws_made,
    case when every(p.free_throws_attempted is not null) then sum(p.free_throws_attempted) end as free_throws_attempted,
    case when every(p.offensive_rebounds is not null) then sum(p.offensive_rebounds) end as offensive_rebounds,
    case when every(p.defensive_rebounds is not null) then sum(p.defensive_rebounds) end as defensive_rebounds,
    case when every(p.assists is not null) then sum(p.assists) end as assists,
    case when every(p.steals is not null) then sum(p.steals) end as steals,
    case when every(p.blocks is not null) then sum(p.blocks) end as blocks,
    case when every(p.turnovers is not null) then sum(p.turnovers) end as turnovers,
    case when every(p.fouls is not null) then sum(p.fouls) end as fouls,
    case when every(p.plus_minus is not null) then sum(p.plus_minus) end as plus_minus
from nba.player_game_stats p join nba.games g using (game_id)
where g.game_type in ('REG', 'PLAYIN', 'POST') and nfl.is_stable(g.source) and nfl.is_stable(p.source)
    and num_nonnulls(p.minutes, p.points) > 0
group by g.season, g.game_type, p.player_id;
comment on view nba.player_totals is
    'Over the games in which a player took the floor. The team is his latest. A sum with an unknown part is null.';

call ledger.open_league('nba', array[['teams', 'team_game_stats', 'team'], ['players', 'player_game_stats', 'player_id']]);
