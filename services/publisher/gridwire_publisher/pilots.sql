-- name: begin_pilot
insert into ledger.pilots values ($1, $2, $3) on conflict do nothing;

-- name: keep
insert into ledger.pilot_comparisons values ($1, $2, $3, $4) on conflict do nothing;

-- name: gate
select gate from ledger.pilots where (pilot, candidate_version) = ($1, $2);

-- name: comparisons
select comparison_id, body, comparison_id in (select comparison_id from ledger.pilot_explanations) as explained
from ledger.pilot_comparisons where (pilot, candidate_version) = ($1, $2);

-- name: explain
insert into ledger.pilot_explanations (comparison_id, reason, operator)
select comparison_id, $2, $3 from ledger.pilot_comparisons where comparison_id = $1 and not (body -> 'agrees')::boolean
returning true;
