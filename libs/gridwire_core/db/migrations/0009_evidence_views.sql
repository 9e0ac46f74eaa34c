-- With `withdrawals` and `result_mappings`, all that health reads of the ledger. The tables are the publisher's own.
create view ledger.attested as
select position, game_id, kind, body from ledger.attestations;

-- Each as the attestation that began it.
create view ledger.holds_in_force as
select h.game_id, a.body from ledger.holds h join ledger.attestations a using (attestation_id);

-- The live feed's last word on each game's final score.
create view ledger.witnessed_scores as
select game_id, away_score, home_score from ledger.live_finals;

create view ledger.open_runs as
select run_id, lane, season from ledger.runs where receipt is null;

-- `age` is 1 for a season's newest success, and for its newest run that was no success.
create view ledger.receipts as
select run_id, lane, season, closed_at as issued_at, succeeded, receipt,
    row_number() over (partition by lane, season, succeeded order by closed_at desc) as age
from ledger.runs, lateral (select receipt ->> 'outcome' in ('advanced', 'unchanged') as succeeded) outcome
where receipt is not null;

grant select on ledger.attested, ledger.holds_in_force, ledger.witnessed_scores, ledger.open_runs, ledger.receipts
    to gridwire_publisher, gridwire_health;
