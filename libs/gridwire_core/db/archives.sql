-- name: server_version
select current_setting('server_version_num')::integer / 10000;

-- name: any_migration
select from ledger.migrations limit 1;

-- name: services_connected
select string_agg(distinct usename, ', ') from pg_stat_activity
where datname = current_database() and application_name = 'gridwire' and pid <> pg_backend_pid();

-- name: begin
-- For psql, which is given the variable `schemas`. The backup's own script follows it.
begin;
set local client_min_messages = warning;
set local lock_timeout = '20s';
select pg_advisory_xact_lock(hashtextextended('migrate', 0)), set_config('gridwire.schemas', :'schemas', true);
do $$
declare
    ours constant text[] := string_to_array(current_setting('gridwire.schemas'), ',');
    other_views constant jsonb := (
        select jsonb_object_agg(oid, oid::regclass) from pg_class
        where relkind in ('v', 'm') and relnamespace::regnamespace::text <> all(ours));
    name text;
begin
    -- Roles belong to the server, so no backup has them.
    foreach name in array array['gridwire_publisher', 'gridwire_health', 'gridwire_reader', 'gridwire_accounts'] loop
        if to_regrole(name) is null then
            execute format('create role %I nologin', name);
        end if;
    end loop;
    -- Accounts do not go back in time. They wait here until the `migrate` that follows puts them back.
    if to_regnamespace('accounts') is not null and to_regnamespace('accounts_before_restore') is null then
        alter schema accounts rename to accounts_before_restore;
    end if;
    foreach name in array ours loop
        execute format('drop schema if exists %I cascade', name);
    end loop;
    select string_agg(value, ', ') into name from jsonb_each_text(other_views)
    where not exists (select from pg_class where oid = key::oid);
    if name is not null then
        raise exception 'These views read Gridwire''s tables, and would be lost. Save and drop them first: %', name;
    end if;
end $$;

-- name: commit
-- The relay that held the turn when the backup was made is long gone.
update relay.turn set holder = null;
do $$
begin
    if to_regnamespace('accounts') is not null then
        call accounts.distrust();
    end if;
end $$;
commit;
