-- MLB.

call ledger.add_league('mlb', 'statsapi', 'Copyright MLB Advanced Media. For personal use only, and not in bulk');

alter table mlb.situations
    add period smallint,
    add half text check (half in ('top', 'bottom')),
    add outs smallint,
    add balls smallint,
    add strikes smallint,
    add on_first boolean,
    add on_second boolean,
    add on_third boolean,
    add batter text,
    add pitcher text;

create table mlb.team_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    team text collate "C" not null,
    plate_appearances smallint,
    at_bats smallint,
    runs smallint,
    hits smallint,
    doubles smallint,
    triples smallint,
    home_runs smallint,
    total_bases smallint,
    rbi smallint,
    walks smallint,
    intentional_walks smallint,
    hit_by_pitch smallint,
    strikeouts smallint,
    sacrifice_bunts smallint,
    sacrifice_flies smallint,
    grounded_into_double_plays smallint,
    stolen_bases smallint,
    caught_stealing smallint,
    errors smallint,
    left_on_base smallint,
    runners_placed smallint,
    primary key (game_id, team)
);

-- A player can appear for both teams of a game that was resumed, so a line's key holds his team.
create table mlb.batting_lines (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    line_id text collate "C" not null,
    sequence smallint not null,
    player_id text collate "C" not null,
    name text,
    team text collate "C" not null,
    position text,
    batting_order smallint,
    starter boolean,
    plate_appearances smallint,
    at_bats smallint,
    runs smallint,
    hits smallint,
    doubles smallint,
    triples smallint,
    home_runs smallint,
    total_bases smallint,
    rbi smallint,
    walks smallint,
    intentional_walks smallint,
    hit_by_pitch smallint,
    strikeouts smallint,
    sacrifice_bunts smallint,
    sacrifice_flies smallint,
    grounded_into_double_plays smallint,
    stolen_bases smallint,
    caught_stealing smallint,
    primary key (game_id, line_id)
);
create index on mlb.batting_lines (player_id);

create table mlb.pitching_lines (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    line_id text collate "C" not null,
    sequence smallint not null,
    player_id text collate "C" not null,
    name text,
    team text collate "C" not null,
    outs smallint,
    batters_faced smallint,
    pitches smallint,
    strikes smallint,
    hits smallint,
    runs smallint,
    earned_runs smallint,
    home_runs smallint,
    walks smallint,
    intentional_walks smallint,
    hit_batters smallint,
    strikeouts smallint,
    wild_pitches smallint,
    balks smallint,
    games_started smallint,
    complete_games smallint,
    shutouts smallint,
    wins smallint,
    losses smallint,
    saves smallint,
    holds smallint,
    blown_saves smallint,
    primary key (game_id, line_id)
);
create index on mlb.pitching_lines (player_id);

create table mlb.plays (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    sequence smallint not null,
    inning smallint not null,
    half text not null check (half in ('top', 'bottom')),
    batter_id text collate "C",
    batter text,
    pitcher_id text collate "C",
    pitcher text,
    event text,
    description text,
    rbi smallint,
    outs smallint,
    away_score smallint,
    home_score smallint,
    complete boolean not null,
    primary key (game_id, sequence)
);

-- A game has scores only once it is final and official. As in the league's own table, a tie is no part of the percentage.
create view mlb.standings with (security_invoker) as
select g.season, s.team,
    count(*) filter (where s.scored > s.allowed) as wins,
    count(*) filter (where s.scored < s.allowed) as losses,
    count(*) filter (where s.scored = s.allowed) as ties,
    count(*) filter (where s.scored > s.allowed)::double precision
        / nullif(count(*) filter (where s.scored <> s.allowed), 0) as win_percentage,
    coalesce(sum(s.scored), 0) as points_for,
    coalesce(sum(s.allowed), 0) as points_against
from mlb.games g, lateral (
    values (g.away_team, g.away_score, g.home_score), (g.home_team, g.home_score, g.away_score)
) s (team, scored, allowed)
where g.game_type = 'REG' and nfl.is_stable(g.source)
group by g.season, s.team;

-- A sum with an unknown part is unknown. The name and the team are those of the player's latest game.
create view mlb.batting_totals with (security_invoker) as
select g.season, g.game_type, l.player_id,
    (array_agg(l.name order by g.gameday desc, g.game_number desc, l.team))[1] as name,
    (array_agg(l.team order by g.gameday desc, g.game_number desc, l.team))[1] as team,
    count(*) as games,
    case when every(l.plate_appearances is not null) then sum(l.plate_appearances) end as plate_appearances,
    case when every(l.at_bats is not null) then sum(l.at_bats) end as at_bats,
    case when every(l.runs is not null) then sum(l.runs) end as runs,
    case when every(l.hits is not null) then sum(l.hits) end as hits,
    case when every(l.doubles is not null) then sum(l.doubles) end as doubles,
    case when every(l.triples is not null) then sum(l.triples) end as triples,
    case when every(l.home_runs is not null) then sum(l.home_runs) end as home_runs,
    case when every(l.total_bases is not null) then sum(l.total_bases) end as total_bases,
    case when every(l.rbi is not null) then sum(l.rbi) end as rbi,
    case when every(l.walks is not null) then sum(l.walks) end as walks,
    case when every(l.intentional_walks is not null) then sum(l.intentional_walks) end as intentional_walks,
    case when every(l.hit_by_pitch is not null) then sum(l.hit_by_pitch) end as hit_by_pitch,
    case when every(l.strikeouts is not null) then sum(l.strikeouts) end as strikeouts,
    case when every(l.sacrifice_bunts is not null) then sum(l.sacrifice_bunts) end as sacrifice_bunts,
    case when every(l.sacrifice_flies is not null) then sum(l.sacrifice_flies) end as sacrifice_flies,
    case when every(l.grounded_into_double_plays is not null) then sum(l.grounded_into_double_plays) end as grounded_into_double_plays,
    case when every(l.stolen_bases is not null) then sum(l.stolen_bases) end as stolen_bases,
    case when every(l.caught_stealing is not null) then sum(l.caught_stealing) end as caught_stealing
from mlb.batting_lines l join mlb.games g using (game_id)
where g.status = 'final' and g.game_type in ('REG', 'POST') and nfl.is_stable(l.source)
group by g.season, g.game_type, l.player_id;

create view mlb.pitching_totals with (security_invoker) as
select g.season, g.game_type, l.player_id,
    (array_agg(l.name order by g.gameday desc, g.game_number desc, l.team))[1] as name,
    (array_agg(l.team order by g.gameday desc, g.game_number desc, l.team))[1] as team,
    count(*) as games,
    case when every(l.outs is not null) then sum(l.outs) end as outs,
    case when every(l.batters_faced is not null) then sum(l.batters_faced) end as batters_faced,
    case when every(l.pitches is not null) then sum(l.pitches) end as pitches,
    case when every(l.strikes is not null) then sum(l.strikes) end as strikes,
    case when every(l.hits is not null) then sum(l.hits) end as hits,
    case when every(l.runs is not null) then sum(l.runs) end as runs,
    case when every(l.earned_runs is not null) then sum(l.earned_runs) end as earned_runs,
    case when every(l.home_runs is not null) then sum(l.home_runs) end as home_runs,
    case when every(l.walks is not null) then sum(l.walks) end as walks,
    case when every(l.intentional_walks is not null) then sum(l.intentional_walks) end as intentional_walks,
    case when every(l.hit_batters is not null) then sum(l.hit_batters) end as hit_batters,
    case when every(l.strikeouts is not null) then sum(l.strikeouts) end as strikeouts,
    case when every(l.wild_pitches is not null) then sum(l.wild_pitches) end as wild_pitches,
    case when every(l.balks is not null) then sum(l.balks) end as balks,
    case when every(l.games_started is not null) then sum(l.games_started) end as games_started,
    case when every(l.complete_games is not null) then sum(l.complete_games) end as complete_games,
    case when every(l.shutouts is not null) then sum(l.shutouts) end as shutouts,
    case when every(l.wins is not null) then sum(l.wins) end as wins,
    case when every(l.losses is not null) then sum(l.losses) end as losses,
    case when every(l.saves is not null) then sum(l.saves) end as saves,
    case when every(l.holds is not null) then sum(l.holds) end as holds,
    case when every(l.blown_saves is not null) then sum(l.blown_saves) end as blown_saves
from mlb.pitching_lines l join mlb.games g using (game_id)
where g.status = 'final' and g.game_type in ('REG', 'POST') and nfl.is_stable(l.source)
group by g.season, g.game_type, l.player_id;

call ledger.open_league('mlb', array[
    ['teams', 'team_game_stats', 'team'], ['batting', 'batting_lines', 'sequence'],
    ['pitching', 'pitching_lines', 'sequence'], ['plays', 'plays', 'sequence']]);
