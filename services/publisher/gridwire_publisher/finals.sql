-- name: keep
insert into ledger.live_finals values ($1, $2, $3, $4, $5)
on conflict (game_id) do update set (away_score, home_score, overtime, observed_at) = ($2, $3, $4, $5);
