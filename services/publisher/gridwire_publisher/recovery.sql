-- name: spend_revision
insert into ledger.spent_revisions as spent values ($1, $2)
on conflict (game_id) do update set revision = greatest(spent.revision, $2);
