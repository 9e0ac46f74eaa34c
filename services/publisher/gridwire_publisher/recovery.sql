-- name: spend_revision
insert into ledger.spent_revisions as spent values ($1, $2)
on conflict (game_id) do update set revision = greatest(spent.revision, $2);

-- name: spend_version
insert into ledger.spent_versions as spent values ($1, $2)
on conflict (game_id) do update set version = greatest(spent.version, $2);

-- name: withhold_unsent
-- A backup's unsent events are older than what the topics have gone on to, and may bear a revision that has since
-- stood for something else.
update relay.outbox set sent_at = now() where sent_at is null and topic = any($1::text[]) and key = $2;
