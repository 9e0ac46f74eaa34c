-- name: stable_games
select game_id from nfl.games where nfl.is_stable(source) order by game_id;

-- name: live_games
select game_id from nfl.situations
union
select game_id from nfl.games where not nfl.is_stable(source) and superseded_by is null;

-- name: corrected_games
select distinct game_id from nfl.corrections order by game_id;

-- name: corrections
select to_json(c) from nfl.corrections c where game_id = $1 order by revision;

-- name: injury_heads
select season, week, team from nfl.injury_heads order by season, week, team;
