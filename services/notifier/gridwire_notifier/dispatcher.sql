-- name: plan_afresh
-- One score can grow the queue a thousandfold. A plan kept from before would read all of it for each webhook.
set local plan_cache_mode = force_custom_plan;

-- name: claim
-- For at most $1 webhooks, a delivery that is the first of its game still to be made, under a lease of $2 seconds.
with chosen as (
    select w.webhook_id, next.moment_id, next.kind, next.moment, next.attempts
    from accounts.working_webhooks w
    cross join lateral (
        select * from (
            select distinct on (game_id) moment_id, kind, moment, attempts, due_at, created_at
            from accounts.deliveries d where d.webhook_id = w.webhook_id and state = 'pending'
            order by game_id, sequence, created_at
        ) heads
        where not accounts.is_waiting(due_at) order by attempts, created_at limit 1
    ) next
    where not accounts.is_waiting(w.rests_until) and not accounts.is_waiting(w.leased_until)
        and ($3 or w.failures = 0)
    order by w.failures, next.created_at limit $1
    for no key update of w skip locked
)
update accounts.webhooks w set leased_until = now() + make_interval(secs => $2),
    -- A webhook that had nothing to fail at for an hour has not been failing all that while.
    failing_since = case when rests_until > now() - interval '1 hour' then failing_since end
from chosen where chosen.webhook_id = w.webhook_id
returning w.webhook_id, account_id, url, secret, format, failures, moment_id, kind, moment, attempts;

-- name: record_webhooks
-- Returns those that it switches off: after $2 seconds of failing, and at least $3 failures.
with judged as (
    select r.*, case
        when r.succeeded or w.switched_off is not null then null
        when r.is_gone then 'its receiver answered 410 Gone'
        when w.failures + 1 >= $3 and w.failing_since <= now() - make_interval(secs => $2)
            then 'it kept failing, lastly with: ' || r.outcome end as reason
    from json_to_recordset($1) as r (webhook_id uuid, succeeded boolean, is_gone boolean, outcome text, rest float8)
    join accounts.webhooks w using (webhook_id)
), recorded as (
    update accounts.webhooks w set
        leased_until = now(), rests_until = now() + make_interval(secs => rest),
        failures = case when succeeded then 0 else failures + 1 end,
        failing_since = case when not succeeded then least(failing_since, now()) end,
        switched_off = coalesce(switched_off, reason),
        notice_due = notice_due or reason is not null
    from judged where judged.webhook_id = w.webhook_id
    returning w.webhook_id, reason
)
select webhook_id, reason as switched_off from recorded where reason is not null;

-- name: record_deliveries
update accounts.deliveries d set
    state = r.state, moment = case when r.state = 'pending' then moment end, attempts = attempts + 1,
    attempted_at = now(), outcome = r.outcome, due_at = now() + make_interval(secs => r.pause)
from json_to_recordset($1) as r (webhook_id uuid, moment_id text, state text, outcome text, pause float8)
where (d.webhook_id, d.moment_id) = (r.webhook_id, r.moment_id) and d.state = 'pending';

-- name: drop_pending
update accounts.deliveries set state = 'dropped', moment = null where webhook_id = any($1::uuid[]) and state = 'pending';
