-- name: run
select opening from ledger.runs where run_id = $1;

-- name: open
insert into ledger.runs (run_id, lane, season, opening, advanced_heads, opened_at) values ($1, $2, $3, $4, $5, $6);

-- name: list_units
-- A unit is reused at once if its very bytes are what was last committed, and nothing else could change the outcome:
-- a repair ($5), a hold, stats built late enough to settle it ($6), or a first date ($7) for what a folder added.
insert into ledger.run_units (run_id, unit, outcome)
select $1, listed.unit, case
    when c.sha256 = listed.sha256
        and listed.unit <> all($5::text[])
        and not exists (select from ledger.holds h where h.game_id = listed.unit)
        and (c.settles_at <= $6) is not true
        and (c.as_of is not null or not $7)
    then 'reused' end
from unnest($3::text[], $4::text[]) as listed (unit, sha256)
left join ledger.units c on (c.lane, c.unit) = ($2, listed.unit);

-- name: done
select array(select unit from ledger.run_units where run_id = $1 and outcome <> 'refused');

-- name: claim
select true from ledger.run_units
where run_id = $1 and unit = $2 and (outcome is null or outcome = 'refused')
for update;

-- name: record
insert into ledger.run_units as u select $1, $2, $3, $4, $5 from ledger.runs where run_id = $1 and receipt is null
on conflict (run_id, unit) do update set (outcome, reason, wrote) = ($3, $4, $5) where not u.wrote;

-- name: results
-- Waits for any unit that another publisher is still writing.
select * from ledger.run_units where run_id = $1 for update;

-- name: advanced_heads
select advanced_heads from ledger.runs where run_id = $1;

-- name: absent_games
select game_id from nfl.games
where season = $1 and game_id <> all($2::text[]) and superseded_by is null and nfl.is_stable(source)
    and status <> 'canceled';

-- name: opened_before
select opening from ledger.runs where receipt is null and opened_at < $1;
