-- name: lock
-- In the order given, which is the same for everyone.
select pg_advisory_xact_lock(hashtextextended(name, 0)) from unnest($1::text[]) name;

-- name: near
-- $7 and $8 are the codes of the away and the home team.
select g.*, (select s from nfl.situations s where s.game_id = g.game_id) as live_row
from nfl.games g
where superseded_by is null and (game_id = $1 or season = $2 and (
    espn_id = $6
    or away_team = any($7::text[]) and home_team = any($8::text[])
    or array[away_team, home_team] && ($7::text[] || $8::text[]) and (week = $3 or abs(gameday - $4::date) <= $5)))
order by game_id;

-- name: by_id
select * from nfl.games where game_id = $1;

-- name: signposts
select * from nfl.games
where superseded_by is not null and (game_id = any($1::text[]) or superseded_by = any($1::text[]))
order by game_id;

-- name: evidence
select json_build_object(
    'live_final', (select f from ledger.live_finals f where game_id in ($1, $2) order by observed_at desc limit 1),
    'publication', (
        select body from ledger.attestations where game_id = $1 and kind = 'publication' order by position desc limit 1),
    'handover', (
        select body from ledger.attestations where game_id = $1 and kind = 'handover' order by position desc limit 1),
    'vouch', (
        select body from ledger.attestations
        where game_id in ($1, $2) and kind = 'review' and body ->> 'score' is not null order by position desc limit 1),
    'hold', (select a.body from ledger.holds h join ledger.attestations a using (attestation_id) where h.game_id = $2),
    'withdrawn_for', (select superseded_by from ledger.withdrawals where game_id = $2),
    'committed', (select u from ledger.units u where lane = 'games' and unit = $2),
    'spent_revision', greatest(
        0,
        (select revision from ledger.spent_revisions where game_id = $2),
        (select max((body ->> 'revision')::integer) from ledger.attestations where game_id = $2 and kind = 'publication')));

-- name: digests
select nfl.game_digests($1);

-- name: waiting
select disputed_opening, disputed_unit from ledger.holds where game_id = $1 and disputed_unit is not null;
