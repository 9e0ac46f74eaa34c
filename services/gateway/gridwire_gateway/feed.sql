-- name: bounds
select position, greatest(position, (select max(position) from relay.outbox)) from relay.horizon;

-- name: events
select position, topic, json_build_object(
    'cursor', position::text, 'topic', topic, 'key', key, 'type', headers ->> 'ce_type', 'id', headers ->> 'ce_id',
    'time', headers ->> 'ce_time', 'data', summary)
from relay.outbox
where position > $1 and topic = any($2::text[])
order by position limit $3;
