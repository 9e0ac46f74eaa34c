-- What readers are shown beyond the games themselves, and the evidence of decoder pilots.

create view nfl.game_grades with (security_invoker) as
select game_id,
    home_score - away_score - spread_line as spread_margin,
    case sign(home_score - away_score - spread_line) when 1 then 'home' when -1 then 'away' when 0 then 'push' end
        as spread,
    home_score + away_score - total_line as total_margin,
    case sign(home_score + away_score - total_line) when 1 then 'over' when -1 then 'under' when 0 then 'push' end
        as total
from nfl.games
where status = 'final';
comment on view nfl.game_grades is 'Each official game against nflverse''s spread and total. Null where it had none.';

create view nfl.standings with (security_invoker) as
select season, rank() over (partition by season order by coalesce(win_share, 0.5) desc) as rank, team,
    wins, losses, ties, round(win_share, 3)::double precision as win_percentage, points_for, points_against
from (
    select season, team,
        count(*) filter (where scored > allowed) as wins,
        count(*) filter (where scored < allowed) as losses,
        count(*) filter (where scored = allowed) as ties,
        avg((sign((scored - allowed)::numeric) + 1) / 2) as win_share,
        coalesce(sum(scored), 0) as points_for,
        coalesce(sum(allowed), 0) as points_against
    from nfl.games
    cross join lateral (values (home_team, home_score, away_score), (away_team, away_score, home_score))
        as side (team, scored, allowed)
    where game_type = 'REG' and nfl.is_stable(source)
    group by season, team
) records;
comment on view nfl.standings is 'Regular-season records. Equal records share a rank, and no tiebreak is applied.';

create function nfl.season_or_latest(season integer) returns integer language sql stable
return coalesce(season, (select max(g.season) from nfl.games g where status = 'final'), (select max(g.season) from nfl.games g));

create view nfl.injury_coverage with (security_invoker) as
select season, week, team, coalesce(playing.game_id, h.game_id) as game_id, h.revision,
    case when h.revision is null then 'unavailable' else 'reported' end as coverage
from (
    select season, week, team, min(game_id) as game_id
    from nfl.games cross join lateral (values (home_team), (away_team)) as side (team)
    where superseded_by is null and nfl.is_stable(source)
    group by season, week, team
) playing
full join nfl.injury_heads h using (season, week, team);
comment on view nfl.injury_coverage is 'Each team that plays in a week, and whether it has a report. Byes have no row.';

create view health.incomplete_games with (security_invoker) as
select season, case game_type when 'REG' then 'REG' else 'POST' end as season_type, team, game_id
from health.game_states cross join lateral (values (home_team), (away_team)) as side (team)
where state = 'incomplete';
comment on view health.incomplete_games is 'The games that make a team''s totals and record doubtful.';

create table nfl.lines (
    id bigint generated always as identity primary key,
    game_id text collate "C" not null,
    matchup text not null,
    provider text not null check (provider in ('nflverse', 'espn')),
    book text,
    spread_line double precision,
    total_line double precision,
    away_moneyline integer,
    home_moneyline integer,
    first_seen_at timestamptz not null
);
comment on column nfl.lines.matchup is 'Holds a game''s history together when it moves to another week.';
create index on nfl.lines (matchup, provider, id);
call ledger.append_only('nfl.lines');

-- A candidate's gate is the one that came with its first comparison.
create table ledger.pilots (
    pilot text not null,
    candidate_version integer not null,
    gate jsonb not null,
    primary key (pilot, candidate_version)
);
call ledger.append_only('ledger.pilots');

create table ledger.pilot_comparisons (
    comparison_id text primary key,
    pilot text not null,
    candidate_version integer not null,
    body jsonb not null,
    foreign key (pilot, candidate_version) references ledger.pilots
);
call ledger.append_only('ledger.pilot_comparisons');

create table ledger.pilot_explanations (
    comparison_id text not null references ledger.pilot_comparisons,
    reason text not null,
    operator text not null,
    explained_at timestamptz not null default now()
);
call ledger.append_only('ledger.pilot_explanations');

grant select on nfl.game_grades, nfl.standings, nfl.injury_coverage, nfl.lines
    to gridwire_publisher, gridwire_health, gridwire_reader;
grant select on health.incomplete_games to gridwire_health, gridwire_reader;
grant insert on nfl.lines to gridwire_publisher;
grant select, insert on ledger.pilots, ledger.pilot_comparisons to gridwire_publisher;
