-- name: now
select now();

-- name: seasons
select distinct season from nfl.games union select season from nfl.injury_heads order by 1;

-- name: credit
select provider, terms from nfl.sources where nfl.is_stable(source) order by 1;

-- name: games
select g.*, st.state, st.reason
from nfl.games g join health.game_states st using (game_id)
where g.season = $1 order by game_id;

-- name: part
select g.season, g.week, g.season_type, r.*
from nfl.{part.table} r join nfl.games g using (game_id)
where g.season = $1 order by game_id, r.{part.order};

-- name: corrections
select * from nfl.corrections c
where split_part(game_id, '_', 1)::integer = $1
    and ($2::timestamptz is null or exists (
        select from nfl.game_versions_known_at($2) v where v.game_id = c.game_id and v.version >= c.version))
order by game_id, revision;

-- name: lines
select * from nfl.lines_known_at(coalesce($2::timestamptz, 'infinity'))
where split_part(game_id, '_', 1)::integer = $1 order by id;

-- name: injuries
select * from nfl.injuries_known_at(coalesce($2::timestamptz, 'infinity'))
where season = $1 order by week, team, player_id;

-- name: players
select * from nfl.players order by player_id;

-- name: teams
select * from nfl.teams order by team;

-- name: doubts
select game_id, state, reason from health.game_states
where season = $1 and (state = 'incomplete' or state = 'pending' and revision > 0) order by game_id;
