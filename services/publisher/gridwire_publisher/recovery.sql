-- name: spend_revision
insert into ledger.spent_revisions as spent values ($1, $2)
on conflict (game_id) do update set revision = greatest(spent.revision, $2);

-- name: spend_version
insert into ledger.spent_versions as spent values ($1, $2)
on conflict (game_id) do update set version = greatest(spent.version, $2);
