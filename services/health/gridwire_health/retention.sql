-- name: observations
delete from health.observations
where last_seen_at < $1 and observation_id not in (
    select observation_id from health.sightings union select unnest(observation_ids) from health.verdicts);

-- name: leases
-- While a game has findings, its leases are the record of the budget that it has spent.
delete from health.repairs
where leased_until < $1 and game_id not in (
    select e.game_id from health.expected_games e join health.verdicts v using (verdict_id) where v.findings <> '[]');
