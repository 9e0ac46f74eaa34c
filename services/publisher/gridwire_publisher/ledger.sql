-- name: lock_marks
select pg_advisory_xact_lock(hashtextextended($1, 0));

-- name: share_marks
select pg_advisory_xact_lock_shared(hashtextextended($1, 0));

-- name: marks
select dataset, updated_at, sha256, mapping_version, name from ledger.marks where lane = $1 and season = $2;

-- name: move_mark
insert into ledger.marks values ($1, $2, $3, $4, $5, $6, $7)
on conflict (lane, season, dataset) do update set (updated_at, sha256, mapping_version, name) = ($4, $5, $6, $7);

-- name: committed
select * from ledger.units where lane = $1 and unit = $2;

-- name: forget
delete from ledger.units where lane = $1 and unit = $2;
