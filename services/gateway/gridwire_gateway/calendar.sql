-- name: calendar
-- The current week is the one whose game is nearest to now, counting a finished game as nearer than a coming one.
with games as (
    select season, week, game_type, coalesce(kickoff, gameday) as starts_at from nfl.games where superseded_by is null
    union all
    select season, week, game_type, coalesce(kickoff, gameday) from health.expected_games where superseded_by is null
), nearest as (
    select season, week from games where season = $1 or $1 is null
    order by greatest(now() - starts_at, (starts_at - now()) * 1.2) limit 1
)
select json_build_object(
    'seasons', array(select distinct season from games order by season desc),
    'season', coalesce((select season from nearest), $1),
    'week', (select week from nearest),
    'weeks', (
        select coalesce(json_object_agg(week, game_type order by week), '{}')
        from (select week, min(game_type) as game_type from games where season = (select season from nearest) group by 1) w));
