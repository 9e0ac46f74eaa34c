-- name: note_mode
update health.controller set dry_run = $1;
