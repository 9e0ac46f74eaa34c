-- name: controller
select swept_at, limitations,
    case when now() between swept_at and valid_until and dry_run is not true then 'sweeping'
        when dry_run then 'dry_run' when swept_at is null then 'never_swept' else 'stopped' end as mode
from health.controller;

-- name: lanes
select * from health.lanes order by lane;

-- name: tables
select * from health.table_lanes order by lane;

-- name: last_receipts
select distinct on (lane) receipt from ledger.receipts order by lane, issued_at desc;

-- name: states
select state, count(*) from health.game_states group by state order by state;

-- name: findings
select finding ->> 'kind', array_agg(distinct e.game_id)
from health.expected_games e join health.verdicts v using (verdict_id), jsonb_array_elements(v.findings) finding
group by 1 order by 1;

-- name: outbox_depth
select count(*) from relay.outbox where sent_at is null;

-- name: overdue
-- A score in dispute makes a game incomplete before it is due.
select game_id from health.game_states s left join health.expected_games e using (game_id)
where s.state = 'incomplete' and s.revision = 0 and (e.due_at < now()) is not false
order by game_id;

-- name: topic_drift
-- A dry run clears no alarm, so what an earlier controller left is not shown.
select detail from health.topic_alarms, health.controller
where kind = any($1::text[]) and dry_run is not true order by topic, kind;

-- name: state
select season, state, reason from health.game_states where game_id = $1;

-- name: hold
select body::text from ledger.holds_in_force where game_id = $1;

-- name: chain
select to_json(v) from health.verdicts v where game_id = $1 order by position;

-- name: attested
select body from ledger.attested where game_id = $1 order by position;

-- name: repairs
select requested_at from health.repairs where game_id = $1 order by requested_at;

-- name: awaiting_mapping
select array(select distinct season from ledger.result_mappings where mapping_version < $1 order by season);
