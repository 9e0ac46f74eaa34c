-- name: latest_season
select coalesce(max(season) filter (where status = 'final' and game_type = 'REG'), max(season)) from nfl.games;

-- name: doubts
select game_id, away_team, home_team from health.game_states
where season = $1 and game_type = $2 and state = 'incomplete' order by game_id;

-- name: totals
-- Each side is worked out once, whatever the planner believes of a season that was only just loaded.
with totals as materialized (
    select *, game_type as season_type from nfl.{view} where season = $1 and game_type = $2
), clubs as materialized (
    select player_id, array_agg(team order by latest, team) as teams from (
        select player_id, team, max(gameday) as latest from nfl.{lines} join nfl.games using (game_id)
        where season = $1 and game_type = $2 group by player_id, team
    ) stints group by player_id
)
select * from totals join clubs using (player_id) order by player_id;

-- name: most_games
select coalesce(max(games), 0) from (
    select count(*) as games from nfl.games, unnest(array[away_team, home_team]) as team
    where season = $1 and game_type = $2 and status = 'final' group by team
) teams;
