-- name: try_lock
select pg_try_advisory_xact_lock(hashtextextended('health.notices', 0));

-- name: oldest
select id, text from health.notices order by id limit 1;

-- name: delivered
delete from health.notices where id = $1;
