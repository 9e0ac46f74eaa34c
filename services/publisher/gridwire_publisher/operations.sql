-- name: reset_marks
with removed as (delete from ledger.marks where lane = $1 and season = $2 returning *),
kept as (
    insert into ledger.mark_resets (lane, season, marks, reason, operator)
    select $1, $2, jsonb_agg(removed), $3, $4 from removed having count(*) > 0
)
select array_agg(dataset order by dataset) from removed;
