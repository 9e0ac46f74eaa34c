-- name: reset_marks
with removed as (delete from ledger.marks where lane = $1 and season = $2 returning *),
kept as (
    insert into ledger.mark_resets (lane, season, marks, reason, operator)
    select $1, $2, jsonb_agg(removed), $3, $4 from removed having count(*) > 0
)
select array_agg(dataset order by dataset) from removed;

-- name: fixture
-- The stored game, the unit that is held under its id, or a provider's sighting of it.
select coalesce(
    (select to_jsonb(g) from nfl.games g where game_id = $1),
    (select convert_from(disputed_unit, 'UTF8')::jsonb -> 'schedule' from ledger.holds where game_id = $1),
    (select body from health.sightings where game_id = $1 limit 1));

-- name: held_by
select h.game_id from ledger.holds h join ledger.attestations a using (attestation_id) where a.body ->> 'rival' = $1;

-- name: share_final
-- $3 says that the two have their sides the other way round.
insert into ledger.live_finals
select $2, case when $3 then home_score else away_score end, case when $3 then away_score else home_score end,
    overtime, observed_at, espn_id
from ledger.live_finals where game_id = $1
on conflict do nothing;

-- name: shares_players
select unnest(game_ids) from ledger.shared_players(array[$1::text]) where $1 = any(game_ids);

-- name: repeats
select other from ledger.repeated_results(array[$1]) where game_id = $1;
