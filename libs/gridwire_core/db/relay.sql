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

-- name: unsent
-- Of the topics $1, at most $2 events and about $3 bytes. Those of the topics $4 go first.
with next as (
    select id, topic <> all($4::text[]) as waits, position, octet_length(value) as size
    from relay.outbox where sent_at is null and position is not null and topic = any($1::text[])
    order by waits, position limit $2
), sized as (
    select id, sum(size) over (order by waits, position) - size as bytes_before from next
)
select id, topic, key, headers, value from sized join relay.outbox using (id) where bytes_before < $3
order by bytes_before;

-- name: mark_sent
-- Ends the turn, unless $3 keeps it. Returns nothing, and marks nothing, if the turn has been taken over.
with held as (update relay.turn set holder = case when $3 then holder end where holder = $1 returning true as ours),
    marked as (update relay.outbox set sent_at = now() where id = any($2::bigint[]) and exists (select from held))
select ours from held;

-- name: requeue_newest
-- Where a key's newest event is still unsent, nothing is needed: sending the one before it would step back.
update relay.outbox set sent_at = null
where position in (
    select max(position) from relay.outbox
    where (topic, key) in (select * from unnest($1::text[], $2::text[]))
    group by topic, key);
