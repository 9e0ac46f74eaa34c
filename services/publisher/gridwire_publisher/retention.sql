-- name: events
-- From the oldest position up, stopping at the first event that must stay, so that the change feed has no holes.
with oldest as (
    select position, bool_and((sent_at < $1) is true) over (order by position) as expired
    from (select position, sent_at from relay.outbox where position is not null order by position limit 2000) head
), pruned as (
    delete from relay.outbox where position in (select position from oldest where expired) returning position
), moved as (
    update relay.horizon set position = greatest(position, (select max(position) from pruned))
    where exists (select from pruned)
)
select count(*) from pruned;

-- name: receipts
-- Health judges a lane by each season's last three successes and failures, however old they are.
delete from ledger.runs where run_id in (select run_id from ledger.receipts where age > 3 and issued_at < $1);
