-- name: ids
select array(select game_id from nfl.games where $1 in (game_id, superseded_by));

-- name: first_recorded
select min(recorded_at) from nfl.game_versions where game_id = any($1::text[]);

-- name: versions
select game_id, version, recorded_at from nfl.game_versions_known_at(coalesce($2::timestamptz, 'infinity'))
where game_id = any($1::text[]) and version > $3 order by version limit $4;
