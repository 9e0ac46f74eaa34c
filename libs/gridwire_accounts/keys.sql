-- name: callers
select shown, account_id, key_hash, disabled_by is not null as disabled,
    coalesce(requests_per_minute, $2) as requests_per_minute, coalesce(streams, $3) as streams,
    coalesce(webhooks, $4) as webhooks
from unnest($1::bytea[]) as shown
join accounts.accounts
    on key_hash = coalesce((select s.key_hash from accounts.sign_ins s where token_hash = shown and expires_at > now()), shown);

-- name: set_key
with changed as (
    update accounts.accounts set key_hash = $2, key_made_at = case when $2::bytea is not null then now() end
    where account_id = $1 and ($3::bytea is null or key_hash = $3) returning account_id
), signed_out as (delete from accounts.sign_ins where account_id in (select account_id from changed)),
cancelled as (update accounts.deletion_codes set code_hash = '' where account_id in (select account_id from changed))
select true from changed;

-- name: sign_in
with surplus as (
    delete from accounts.sign_ins where token_hash in (
        select token_hash from accounts.sign_ins where account_id = $2 order by expires_at desc offset $5)
)
insert into accounts.sign_ins
select $1, account_id, $3, now() + $4::interval from accounts.accounts where account_id = $2 for key share;

-- name: sign_out
delete from accounts.sign_ins where token_hash = $1;
