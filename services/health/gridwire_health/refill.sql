-- name: verdicts
select * from health.current_verdicts where $1::text is null or game_id = $1 order by game_id;

-- name: lanes
select * from health.lanes where $1::text is null or lane = $1;

-- name: withdraw
-- Takes back the verdict $3 of game $1, unless the game has a chain or $3 is already its withdrawal.
insert into health.verdict_withdrawals as w
select $1::text, $2, $3, $4 where not exists (select from health.expected_games where game_id = $1)
on conflict (game_id) do update set (verdict_id, supersedes, decided_at) = ($2, $3, $4) where w.verdict_id <> $3;
