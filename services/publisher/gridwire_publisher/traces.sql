-- name: games
select game_id, version, revision from nfl.games where nfl.is_stable(source);

-- name: reports
select season, week, team, version, revision from nfl.injury_heads;

-- name: made_at
select min(applied_at) from ledger.migrations;
