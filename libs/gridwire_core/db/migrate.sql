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
begin
    if not pg_has_role('gridwire_publisher', 'usage') then
        grant gridwire_publisher to current_user;
    end if;
    for fenced in
        select oid from pg_class
        where relnamespace = 'nfl'::regnamespace and relrowsecurity and relowner <> 'gridwire_publisher'::regrole
    loop
        grant create on schema nfl to gridwire_publisher;
        execute format('alter table %s owner to gridwire_publisher', fenced);
        revoke create on schema nfl from gridwire_publisher;
    end loop;
end $$;
