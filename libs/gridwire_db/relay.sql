-- name: lock_positions
-- A relay that freezes gives up the lock by losing its connection.
set local idle_in_transaction_session_timeout = '10s';
select pg_advisory_xact_lock(hashtextextended('relay.positions', 0));

-- name: give_positions
-- Returns how many events are unsent. Positions never fall below the clock, so a restore cannot reuse a cursor.
with numbered as materialized (
    select id, row_number() over (order by id) + greatest(
        (select max(position) from relay.outbox),
        (select position from relay.horizon),
        (extract(epoch from now()) * 1e6)::bigint) as position
    from relay.outbox where sent_at is null and position is null
), given as (
    update relay.outbox o set position = n.position from numbered n where o.id = n.id and o.sent_at is null
)
select count(*) from relay.outbox where sent_at is null;

-- name: take_turn
-- If it is free, ours, or still at the beat $2 at which its holder fell silent. Otherwise returns the holder's beat.
with taken as (
    update relay.turn set holder = $1, beat = beat + 1 where holder is null or holder = $1 or beat = $2 returning true
)
select beat from relay.turn where not exists (select from taken);

-- name: keep_turn
update relay.turn set beat = beat + 1 where holder = $1;

-- name: unsent
-- At most $1 events and about $2 bytes. Live ones go first, so that they do not queue behind a backfill.
with next as (
    select id, topic <> 'live' as waits, position, octet_length(value) as size
    from relay.outbox where sent_at is null and position is not null order by waits, position limit $1
), sized as (
    select id, sum(size) over (order by waits, position) - size as bytes_before from next
)
select id, topic, key, headers, value from sized join relay.outbox using (id) where bytes_before < $2
order by bytes_before;

-- name: finish_turn
-- Returns nothing, and marks nothing, if the turn has been taken over.
with ended as (update relay.turn set holder = null where holder = $1 returning true as ours),
    marked as (update relay.outbox set sent_at = now() where id = any($2::bigint[]) and exists (select from ended))
select ours from ended;

-- name: requeue_newest
-- Where a key's newest event is still unsent, nothing is needed: sending the one before it would step back.
update relay.outbox set sent_at = null
where position in (
    select max(position) from relay.outbox
    where (topic, key) in (select * from unnest($1::text[], $2::text[]))
    group by topic, key);
