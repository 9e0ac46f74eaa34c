-- name: prepare
create schema if not exists ledger;
create table if not exists ledger.migrations (name text primary key, applied_at timestamptz not null default now());

-- name: applied
select name from ledger.migrations;

-- name: record
insert into ledger.migrations (name) values ($1);

-- name: hand_over_fenced_tables
-- COPY is refused to a role under row-level security, and only a superuser can grant an exemption. Owners are exempt.
-- Done by every migrate, since a restore without superuser rights cannot set owners.
do $$
declare
    fenced regclass;
    place regnamespace;
begin
    if not pg_has_role('gridwire_publisher', 'usage') then
        grant gridwire_publisher to current_user;
    end if;
    for fenced, place in
        select oid, relnamespace from pg_class
        where relnamespace::regnamespace::text in ({leagues})
            and relrowsecurity and relowner <> 'gridwire_publisher'::regrole
    loop
        execute format('grant create on schema %s to gridwire_publisher', place);
        execute format('alter table %s owner to gridwire_publisher', fenced);
        execute format('revoke create on schema %s from gridwire_publisher', place);
    end loop;
end $$;
