-- name: season
select nfl.season_or_latest($1);

-- name: meetings
-- A game after the week that is asked for keeps its teams in the table, and counts for nothing.
select away_team, home_team, counted.*
from nfl.games g
left join lateral (
    select away_score, home_score,
        (select {touchdowns} from nfl.team_game_stats t where (t.game_id, t.team) = (g.game_id, away_team)),
        (select {touchdowns} from nfl.team_game_stats t where (t.game_id, t.team) = (g.game_id, home_team))
    where week <= $2 or $2 is null
) counted on true
where season = $1 and game_type = 'REG' and superseded_by is null
order by game_id;

-- name: doubts
select game_id, away_team, home_team from health.game_states
where season = $1 and game_type = 'REG' and (week <= $2 or $2 is null) and state = 'incomplete'
order by game_id;

-- name: names
select team, name from nfl.teams;
