-- name: statements
-- What is still needed for user $1, with password verifier $2, to hold role $3. DDL takes no parameters, so the
-- server does the quoting.
select format('create role %I login password %L', $1::text, $2::text)
where not exists (select from pg_roles where rolname = $1)
union all
select format('grant %I to %I', $3::text, $1)
where not exists (select from pg_roles where rolname = $1 and pg_has_role(oid, $3::name, 'usage'));

-- name: bypasses_fence
select rolsuper or rolbypassrls or pg_has_role(oid, 'gridwire_publisher', 'usage')
    or pg_has_role(oid, 'gridwire_health', 'usage')
from pg_roles where rolname = $1;
