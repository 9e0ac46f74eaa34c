-- name: keep
insert into nfl.inactives as stored values ($1, $2, $3, $4, $5, $6, $7, $8)
on conflict (game_id, espn_id) do update set (name, team, inactive, observed_at) = ($5, $6, $7, $8)
where stored.observed_at < $8;
