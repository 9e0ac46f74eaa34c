-- name: statements
-- What is still needed for user $1, with password or verifier $2, to hold role $3. DDL takes no parameters, so the
-- server does the quoting.
select format('create role %I login password %L', $1::text, $2::text)
where not exists (select from pg_roles where rolname = $1)
union all
select format('grant %I to %I', $3::text, $1)
where not exists (select from pg_roles where rolname = $1 and pg_has_role(oid, $3::name, 'usage'));

-- name: bypasses_fence
select rolsuper or rolbypassrls or pg_has_role(oid, 'gridwire_publisher', 'usage')
    or pg_has_role(oid, 'gridwire_health', 'usage') or pg_has_role(oid, 'gridwire_accounts', 'usage')
from pg_roles where rolname = $1;

-- name: reads_games
select has_schema_privilege(oid, 'nfl', 'usage') and rolname <> session_user from pg_roles where rolname = $1;

-- name: exists
select exists (select from pg_roles where rolname = $1);

-- name: limits
-- What is still needed for user $1 to have a statement timeout of $2 ms, or none, and a connection limit of $3.
-- Nothing, where it has them, since the owner may not alter a login that somebody else made.
select case when $2::integer is null then format('alter role %I reset statement_timeout', rolname)
    else format('alter role %I set statement_timeout = %s', rolname, $2) end
from pg_roles
where rolname = $1 and 'statement_timeout=' || $2::integer is distinct from (
    select setting from unnest(rolconfig) as setting where setting like 'statement\_timeout=%'
)
union all
select format('alter role %I connection limit %s', rolname, $3::integer)
from pg_roles where rolname = $1 and rolconnlimit <> $3;
