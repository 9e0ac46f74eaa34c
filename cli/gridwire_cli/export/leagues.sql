-- name: seasons
select distinct season from nfl.games order by 1;

-- name: games
select g.*, st.state, st.reason from nfl.games g join health.game_states st using (game_id)
where g.season = $1 order by gameday, game_id;

-- name: part
select g.season, g.game_type, g.gameday, r.*
from nfl.{part.table} r join nfl.games g using (game_id)
where g.season = $1 order by game_id, r.{part.order};

-- name: corrections
select c.* from nfl.corrections c join nfl.games g using (game_id) where g.season = $1 order by game_id, c.revision;

-- name: injury_reports
select * from nfl.injury_reports order by team, revision;
