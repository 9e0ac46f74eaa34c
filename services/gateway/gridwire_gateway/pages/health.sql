-- name: coverage
with games as materialized (
    select game_id, season, week, away_team, home_team, revision > 0 as is_official from health.game_states
    where superseded_by is null and (revision > 0 or state = 'incomplete')
), sides as materialized (
    select season, week, team from games, lateral (values (away_team), (home_team)) side (team)
), units as materialized (
    select relation, season, scope from nfl.table_coverage where rows > 0
), needs as (
    select season, 'results' as dataset, is_official as held from games
    union all
    select season, 'boxes', (select true from nfl.player_game_stats s where s.game_id = games.game_id order by player_id limit 1)
    from games
    union all
    select season, 'plays', (select true from nfl.plays p where p.game_id = games.game_id order by sequence limit 1)
    from games
    union all
    select season, wanted, (wanted, game_id) in (select relation, scope[1] collate "C" from units)
    from games, unnest(array['pbp', 'snap_counts', 'ftn_charting']) wanted
    union all
    select season, 'injuries', (season, week, team) in (select season, week, team from nfl.injury_heads) from sides
    union all
    select season, 'rosters',
        (season, week::text, team) in (select season, scope[1], scope[2] from units where relation = 'rosters')
    from sides
    union all
    select season, 'depth_charts', (season, team) in (select season, scope[1] from units where relation = 'depth_charts')
    from (select distinct season, team from sides) teams
    union all
    select season, 'next_gen', (season, week::text) in (select season, scope[1] from units where relation like 'ngs\_%')
    from (select distinct season, week from games) weeks
)
select json_build_object('season', season, 'dataset', dataset, 'held', count(*) filter (where held), 'due', count(*))
from needs group by season, dataset order by season desc;

-- name: deliveries
select json_build_object('lane', lane, 'seasons', array_agg(distinct season), 'newest', max(at))
from (
    select 'games' as lane, season, as_of as at from nfl.games
    union all
    select 'injuries', season, first_seen_at from nfl.injury_reports
    union all
    select case when relation like 'ngs\_%' then 'next_gen' when relation = 'ftn_charting' then 'charting' else relation end,
        season, recorded_at
    from nfl.table_coverage
) stored
group by lane;
