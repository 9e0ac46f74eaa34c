-- name: close
with tidied as (delete from ledger.run_units where run_id = $1)
insert into ledger.runs as r (run_id, lane, season, opened_at, closed_at, receipt) values ($1, $2, $3, $4, $4, $5)
on conflict (run_id) do update set closed_at = $4, receipt = $5, opening = null where r.receipt is null
returning true;
