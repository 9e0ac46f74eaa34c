-- name: told
select told from ledger.moments where game_id = $1;

-- name: keep
insert into ledger.moments values ($1, $2) on conflict (game_id) do update set told = $2;

-- name: awaited
select true from nfl.games g
where game_id = $1 and status <> 'final'
    and exists (select from nfl.injury_reports r where r.season = g.season and r.release_id <> $2);
