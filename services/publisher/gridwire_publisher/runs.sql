-- name: run
select opening from ledger.runs where run_id = $1;

-- name: open
with kept as (insert into ledger.openings values ($2, $3, $4) on conflict (lane, season) do update set opening = $4)
insert into ledger.runs (run_id, lane, season, opening, advanced_heads, opened_at) values ($1, $2, $3, $4, $5, $6);

-- name: last_opening
select opening from ledger.openings where lane = $1 and season = $2;

-- name: list_units
insert into ledger.run_units (run_id, unit, outcome) select $8, unit, outcome from ({listed}) listed;

-- name: all_reused
select count(*) = count(outcome) from ({listed}) listed;

-- name: listed
-- A unit is reused at once if its very bytes are what was last committed, and nothing else could change the outcome:
-- a repair ($4), a hold, stats built late enough to settle it ($5), or a first date ($6) for what a folder added, or a
-- newer mapping ($7).
select listed.unit, case
    when c.sha256 = listed.sha256
        and c.mapping_version >= $7
        and listed.unit <> all($4::text[])
        and not exists (select from ledger.holds h where h.game_id = listed.unit)
        and (c.settles_at <= $5) is not true
        and (c.as_of is not null or not $6)
    then 'reused' end as outcome
from unnest($2::text[], $3::text[]) as listed (unit, sha256)
left join ledger.units c on (c.lane, c.unit) = ($1, listed.unit)

-- name: done
select array(select unit from ledger.run_units where run_id = $1 and outcome <> 'refused');

-- name: stored
select array(select game_id from nfl.games where season = $1);

-- name: claim
select unit from ledger.run_units
where run_id = $1 and unit = any($2::text[]) and (outcome is null or outcome = 'refused')
order by unit for update;

-- name: record
insert into ledger.run_units as u select $1, $2, $3, $4, $5, $6 from ledger.runs where run_id = $1 and receipt is null
on conflict (run_id, unit) do update set (outcome, reason, wrote, code) = ($3, $4, $5, $6) where not u.wrote;

-- name: results
-- Waits for any unit that another publisher is still writing.
select * from ledger.run_units where run_id = $1 order by unit for update;

-- name: advanced_heads
select advanced_heads from ledger.runs where run_id = $1;

-- name: absent_games
-- Only a dated release ($3) can lack a game.
select game_id from nfl.games
where season = $1 and game_id <> all($2::text[]) and superseded_by is null and nfl.is_stable(source)
    and status <> 'canceled' and $3;

-- name: results_between
select * from nfl.games where season = $1 and status = 'final' and array[away_team, home_team] <@ $2::text[];

-- name: retracted_rivals
-- Ids that were held as possible duplicates, where upstream has gone back to listing the stored game alone. An
-- undated folder answers only for another.
select h.game_id from ledger.holds h join ledger.attestations a using (attestation_id)
where h.game_id <> all($1::text[]) and a.body ->> 'rival' = any($1::text[])
    and ($2 or h.disputed_opening #>> '{release,assets,0,updated_at}' is null)
    and not exists (select from nfl.games g where g.game_id = h.game_id and superseded_by is null);

-- name: opened_before
select opening from ledger.runs where receipt is null and opened_at < $1;
