-- accounts: who may read, and where moments are sent. It alone holds personal details, and no reader can see it.

do $$
begin
    if to_regrole('gridwire_accounts') is null then
        create role gridwire_accounts nologin;
    end if;
end $$;

create schema accounts;

create table accounts.accounts (
    account_id uuid primary key default gen_random_uuid(),
    email text not null unique,
    created_at timestamptz not null default now(),
    key_hash bytea unique,
    key_made_at timestamptz,
    disabled_by text check (disabled_by in ('operator', 'restore')),
    requests_per_minute integer,
    streams integer,
    webhooks integer
);
comment on column accounts.accounts.key_hash is 'SHA-256. Null once the key is revoked.';
comment on column accounts.accounts.streams is 'This limit and the two beside it are null where the settings apply.';

-- A browser's cookie. It works only while the key that it was signed in with does.
create table accounts.sign_ins (
    token_hash bytea primary key,
    account_id uuid not null references accounts.accounts on delete cascade,
    key_hash bytea not null,
    expires_at timestamptz not null
);
create index on accounts.sign_ins (account_id);

create table accounts.usage (
    account_id uuid references accounts.accounts on delete cascade,
    day date,
    requests bigint not null,
    refused bigint not null,
    primary key (account_id, day)
);

create table accounts.deletion_codes (
    account_id uuid primary key references accounts.accounts on delete cascade,
    code_hash bytea not null,
    made_at timestamptz not null,
    tries integer not null,
    -- The codes that were asked for with under an hour between each and the next.
    in_a_row integer not null
);

-- The id is random and leads to nothing else. It keeps a backup from bringing the account back.
create table accounts.deletions (
    account_id uuid primary key,
    deleted_at timestamptz not null default now(),
    deleted_by text not null check (deleted_by in ('owner', 'operator'))
);

create table accounts.webhooks (
    webhook_id uuid primary key default gen_random_uuid(),
    account_id uuid references accounts.accounts on delete cascade,
    url text not null,
    secret text not null,
    format text not null,
    teams text[] not null,
    opponents boolean not null,
    player_ids text[] not null,
    kinds text[] not null,
    created_at timestamptz not null default now(),
    on_since timestamptz not null default now(),
    rests_until timestamptz not null default now(),
    failures integer not null default 0,
    failing_since timestamptz,
    switched_off text,
    notice_due boolean not null default false
);
create index on accounts.webhooks (account_id);
comment on column accounts.webhooks.account_id is 'Null for the operator''s own.';
comment on column accounts.webhooks.rests_until is 'The end of its backoff, or of the lease on the attempt under way.';
comment on column accounts.webhooks.switched_off is 'Why. Null while it is on.';

create table accounts.deliveries (
    webhook_id uuid references accounts.webhooks on delete cascade,
    moment_id text,
    game_id text not null,
    sequence integer not null,
    kind text not null,
    moment text,
    state text not null default 'pending' check (state in ('pending', 'delivered', 'refused', 'dropped')),
    created_at timestamptz not null default now(),
    due_at timestamptz not null default now(),
    attempts integer not null default 0,
    attempted_at timestamptz,
    outcome text,
    primary key (webhook_id, moment_id),
    check ((state = 'pending') = (moment is not null))
);
create index on accounts.deliveries (webhook_id, game_id, sequence) where state = 'pending';
create index on accounts.deliveries (created_at);

create function accounts.is_waiting(until timestamptz) returns boolean language sql stable
return until > now() and until < now() + interval '1 hour';
comment on function accounts.is_waiting is 'No wait lasts an hour, so a later time was set by a clock that ran ahead.';

create view accounts.working_webhooks with (security_invoker) as
select w.* from accounts.webhooks w
where switched_off is null and not exists (
    select from accounts.accounts a
    where a.account_id = w.account_id and (a.disabled_by is not null or a.key_hash is null));

create procedure accounts.distrust() language sql as $$
    update accounts.accounts set disabled_by = 'restore';
    update accounts.webhooks set switched_off = 'restored from a backup' where account_id is null and switched_off is null;
    update accounts.deliveries set state = 'dropped', moment = null where state = 'pending';
    delete from accounts.sign_ins;
    delete from accounts.deletion_codes;
$$;
comment on procedure accounts.distrust is 'For a copy of this schema, which cannot know what was revoked after it.';
revoke all on procedure accounts.distrust from public;

grant usage on schema accounts to gridwire_accounts;
grant select, insert, update, delete on all tables in schema accounts to gridwire_accounts;
revoke update, delete on accounts.deletions from gridwire_accounts;
