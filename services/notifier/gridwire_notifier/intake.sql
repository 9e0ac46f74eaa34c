-- name: queue
-- $7 holds the teams whose own moment it is, and $8 both sides. A webhook that came after $11 gets no backlog.
insert into accounts.deliveries (webhook_id, moment_id, game_id, sequence, kind, moment, due_at)
select webhook_id, $1, $2, $3, $4, $5, now() + make_interval(secs => $6)
from accounts.working_webhooks w
where case when $10::text is null then
        (on_since <= $11 or on_since > now())
        and (kinds = '{}' or $4 = any(kinds))
        and (teams = '{}' or teams && case when opponents then $8::text[] else $7::text[] end)
        and (player_ids = '{}' or player_ids && $9::text[])
    else 'retraction' = any(kinds) and cardinality(kinds) = 1 and (teams = '{}' or teams && $8)
        or exists (select from accounts.deliveries d where (d.webhook_id, d.moment_id) = (w.webhook_id, $10)) end
for key share of w
on conflict do nothing;
