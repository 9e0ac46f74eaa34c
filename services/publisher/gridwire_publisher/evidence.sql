-- name: attest
insert into ledger.attestations (attestation_id, game_id, kind, body) values ($1, $2, $3, $4);

-- name: last_publication
select body from ledger.attestations where game_id = $1 and kind = 'publication' order by position desc limit 1;

-- name: digests
select nfl.game_digests($1);

-- name: vouched_score
select body -> 'score' from ledger.attestations
where game_id = $1 and kind = 'review' and body ->> 'score' is not null
order by position desc limit 1;

-- name: hold
select * from ledger.holds where game_id = $1;

-- name: set_hold
insert into ledger.holds values ($1, $2, $3, $4, $5, $6)
on conflict (game_id) do update set (kind, detail, attestation_id, disputed_opening, disputed_unit) = ($2, $3, $4, $5, $6);

-- name: end_hold
delete from ledger.holds where game_id = $1;
