-- name: keep_final
insert into ledger.live_finals values ($1, $2, $3, $4, $5, $6)
on conflict (game_id) do update set (away_score, home_score, overtime, observed_at, espn_id) = ($2, $3, $4, $5, $6);

-- name: keep_event_final
-- One that is dated after $7 was made by a clock that ran ahead.
insert into ledger.event_finals as kept values ($1, $2, $3, $4, $5, $6)
on conflict (game_id, espn_id) do update set (away_score, home_score, overtime, observed_at) = ($2, $3, $4, $5)
where kept.observed_at not between $5 and $7;

-- name: move_event_finals
with moved as (delete from ledger.event_finals where game_id = $1 returning *)
insert into ledger.event_finals select $2, away_score, home_score, overtime, observed_at, espn_id from moved
on conflict do nothing;

-- name: move_final
with moved as (delete from ledger.live_finals where game_id = $1 returning *)
insert into ledger.live_finals select $2, away_score, home_score, overtime, observed_at, espn_id from moved
on conflict do nothing;

-- name: move_moments
with moved as (delete from ledger.moments where game_id = $1 returning told)
insert into ledger.moments select $2, told from moved on conflict (game_id) do update set told = excluded.told;

-- name: raise_live_version
update nfl.situations set version = $2 where game_id = $1;

-- name: add_correction
insert into nfl.corrections select * from jsonb_populate_record(null::nfl.corrections, $1);

-- name: attest
insert into ledger.attestations (attestation_id, game_id, kind, body) values ($1, $2, $3, $4);

-- name: set_hold
insert into ledger.holds values ($1, $2, $3, $4, $5, $6)
on conflict (game_id) do update set (kind, detail, attestation_id, disputed_opening, disputed_unit) = ($2, $3, $4, $5, $6);

-- name: end_holds
delete from ledger.holds where game_id = any($1::text[]);

-- name: commit_unit
insert into ledger.units values ($1, $2, $3, $4, $5, $6)
on conflict (lane, unit) do update set (sha256, mapping_version, as_of, settles_at) = ($3, $4, $5, $6);

-- name: forget_units
delete from ledger.units where lane = 'games' and unit = any($1::text[]);

-- name: remove_pbp
with forgotten as (delete from ledger.packed_units where relation = 'pbp' and scope[1] = any($1::text[]))
delete from nfl.pbp where game_id = any($1::text[]);
