-- name: server
select current_setting('server_version_num')::integer / 10000 as major, current_setting('server_encoding') as encoding,
    current_setting('fsync') as fsync, current_setting('synchronous_commit') as synchronous_commit,
    current_setting('jit') as jit, clock_timestamp() as now;

-- name: migrated
select exists (select from pg_tables where (schemaname, tablename) = ('ledger', 'migrations'));

-- name: holds_role
select current_user::text, coalesce(pg_has_role(to_regrole($1), 'usage'), false);

-- name: fenced
select not pg_has_role('gridwire_health', 'usage')
    and row_security_active('nfl.games')
    and not exists (select from pg_policy where polname = 'fence' and not row_security_active(polrelid))
    and not exists (select from nfl.games where not nfl.is_stable(source));
