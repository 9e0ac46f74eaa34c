-- name: seasons
select distinct season from nfl.games order by season desc;

-- name: nearest
-- The day with games that is nearest to $1. Of two, the earlier has the scores.
select gameday from (
    select gameday, season from nfl.games where superseded_by is null
    union all select gameday, season from health.expected_games where superseded_by is null
) days
where season = $2 or $2 is null order by abs(gameday - $1::date), gameday limit 1;

-- name: days_beside
select max(gameday) filter (where gameday < $1), min(gameday) filter (where gameday > $1) from (
    select gameday from nfl.games where superseded_by is null
    union all select gameday from health.expected_games e
    where superseded_by is null and not exists (select from nfl.games g where g.game_id = e.game_id)
) days;

-- name: counted
select count(*), min(gameday), max(gameday) from nfl.games where season = $1 and game_type = 'REG' and status = 'final';

-- name: doubts
select game_id, st.away_team, st.home_team, st.reason, coalesce(g.gameday, e.gameday) as gameday
from health.game_states st left join nfl.games g using (game_id) left join health.expected_games e using (game_id)
where st.state = 'incomplete' order by 5 desc, game_id limit 100;
