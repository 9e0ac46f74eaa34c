-- name: lock_account
select true from accounts.accounts where account_id = $1 for no key update;

-- name: count
select count(*) from accounts.webhooks where account_id = $1;

-- name: add
insert into accounts.webhooks (account_id, url, secret, format, teams, opponents, player_ids, kinds)
values ($1, $2, $3, $4, $5, $6, $7, $8) returning webhook_id;

-- name: list
select url, json_build_object(
    'id', webhook_id, 'format', format, 'teams', teams, 'opponents', opponents, 'player_ids', player_ids,
    'kinds', kinds, 'created_at', created_at, 'failing_since', failing_since, 'switched_off', switched_off,
    'pending', (select count(*) from accounts.deliveries d where d.webhook_id = w.webhook_id and state = 'pending'),
    'deliveries', array(
        select to_json(d) from accounts.deliveries d where d.webhook_id = w.webhook_id
        order by created_at desc, sequence desc limit $3))
from accounts.webhooks w
where account_id is not distinct from $1 and (webhook_id = $2 or $2 is null)
order by created_at, webhook_id;

-- name: remove
delete from accounts.webhooks where account_id is not distinct from $1 and webhook_id = $2 returning true;

-- name: switch_on
-- A backoff is cut short, but not the lease on an attempt of a webhook that is in good health.
update accounts.webhooks set
    on_since = case when switched_off is null then on_since else now() end,
    rests_until = case when failures > 0 then now() else rests_until end,
    failures = case when switched_off is null then failures else 0 end,
    failing_since = case when switched_off is null then failing_since end,
    switched_off = null, notice_due = false
where account_id is not distinct from $1 and webhook_id = $2 returning true;

-- name: recent_tests
select count(*) from accounts.deliveries d join accounts.webhooks using (webhook_id)
where account_id = $1 and kind = 'test' and d.created_at between now() - interval '1 minute' and now();

-- name: queue_test
-- Under a game of its own, so that it waits for no other message.
insert into accounts.deliveries (webhook_id, moment_id, game_id, sequence, kind, moment)
values ($1, $2, 'test ' || $2, 0, 'test', $3);
