-- name: now
select now();

-- name: seasons
select distinct season from nfl.games union select season from nfl.injury_heads
union select season from nfl.table_coverage order by 1;

-- name: terms
-- The quotes keep a league's connection from looking in its own schema: all leagues share this table.
select terms from "nfl".sources where source = $1;

-- name: games
select g.*, more.*, st.state, st.reason
from nfl.games g join health.game_states st using (game_id), nfl.schedule_columns(g) more
where g.season = $1 order by game_id;

-- name: given_games
select g.*, more.*, given ->> 'state' as state, given ->> 'reason' as reason
from json_array_elements($1) given, json_populate_record(null::nfl.games, given) g, nfl.schedule_columns(g) more
order by game_id;

-- name: line
select * from nfl.{view} where season = $1 order by game_id, {part.order};

-- name: pbp
select pbp.* from nfl.pbp join nfl.plays using (game_id, play_id) where season = $1 order by game_id, sequence

-- name: relation
select * from {rows} where season = $1 order by {order}

-- name: appearances
select * from nfl.appearances where season = $1 order by game_id, team, player_id

-- name: player_ids
select * from nfl.player_ids order by player_id, provider, id;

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
select * from {rows} where season = $1 order by week, team, player_id;

-- name: players
select * from nfl.players order by player_id;

-- name: teams
select * from nfl.teams order by team;

-- name: plain_text
-- COPY writes times and numbers as the session says.
set local timezone = 'UTC'; set local datestyle = 'ISO'; set local extra_float_digits = 1;
