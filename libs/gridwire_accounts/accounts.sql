-- name: add
insert into accounts.accounts (email, key_hash, key_made_at) values ($1, $2, now())
on conflict do nothing returning account_id;

-- name: find
select account_id from accounts.accounts where $1 in (email, account_id::text);

-- name: list
select json_build_object(
    'id', account_id, 'email', email, 'created_at', created_at, 'key_made_at', key_made_at, 'disabled_by', disabled_by,
    'limits', json_build_object(
        'requests_per_minute', coalesce(requests_per_minute, $2), 'streams', coalesce(streams, $3),
        'webhooks', coalesce(webhooks, $4)),
    'usage', array(select to_json(u) from accounts.usage u where u.account_id = a.account_id order by day desc),
    'signed_in_until', array(select expires_at from accounts.sign_ins s where s.account_id = a.account_id order by 1),
    'deletion_asked_at', (select made_at from accounts.deletion_codes c where c.account_id = a.account_id))
from accounts.accounts a
where account_id = $1 or $1 is null
order by email;

-- name: set_limit
update accounts.accounts set
    requests_per_minute = case when $2 = 'requests_per_minute' then $3 else requests_per_minute end,
    streams = case when $2 = 'streams' then $3 else streams end,
    webhooks = case when $2 = 'webhooks' then $3 else webhooks end
where account_id = $1;

-- name: set_disabled
update accounts.accounts set disabled_by = case when $2::text is not null then coalesce(disabled_by, $2) end
where account_id = $1;

-- name: add_usage
-- An account that has been deleted meanwhile is passed over.
insert into accounts.usage as kept
select account_id, (now() at time zone 'UTC')::date, requests, refused
from unnest($1::uuid[], $2::bigint[], $3::bigint[]) as counted (account_id, requests, refused)
join accounts.accounts a using (account_id)
order by account_id
for key share of a
on conflict (account_id, day) do update
    set requests = kept.requests + excluded.requests, refused = kept.refused + excluded.refused;

-- name: prune
with deliveries as (
    delete from accounts.deliveries where created_at < now() - make_interval(days => $1)
), sign_ins as (delete from accounts.sign_ins where expires_at < now()),
codes as (delete from accounts.deletion_codes where made_at < now() - interval '1 day')
delete from accounts.usage where day < current_date - $2::integer;
