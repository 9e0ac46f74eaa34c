-- name: lock
-- In the order given, which is the same for everyone.
select pg_advisory_xact_lock(hashtextextended(name, 0)) from unnest($1::text[]) name;

-- name: near
-- `away` and `home` have every code of each team.
select g.*, (select s from nfl.situations s where s.game_id = g.game_id) as live_row
from nfl.games g
where game_id = any(array(
    select g.game_id
    from json_to_recordset($1) o (game_id text, season int, week int, gameday date, espn_id text, away text[], home text[]),
    lateral (
        select game_id from nfl.games g where g.game_id = o.game_id
        union all
        select game_id from nfl.games g where g.season = o.season and (
            g.espn_id = o.espn_id
            or away_team = any(away) and home_team = any(home)
            or (g.week = o.week or abs(g.gameday - o.gameday) <= $2) and array[away_team, home_team] && (away || home))
    ) g
)) and superseded_by is null
order by game_id;

-- name: of_the_days
select g.*, (select s from nfl.situations s where s.game_id = g.game_id) as live_row
from nfl.games g
where (game_id = any($1::text[]) or gameday = any($2::date[])) and superseded_by is null
order by game_id;

-- name: remembered_events
-- A game's own, or that of the game with its sides reversed that it is held for repeating.
select game_id, espn_id from nfl.games where game_id = any($1::text[]) and espn_id is not null
union all
select h.game_id, rival.espn_id
from ledger.holds h
    join ledger.attestations a using (attestation_id)
    join nfl.games rival on rival.game_id = a.body ->> 'rival'
where h.game_id = any($1::text[]) and rival.espn_id is not null
    and (rival.home_team, rival.away_team) = (split_part(h.game_id, '_', 3), split_part(h.game_id, '_', 4));

-- name: by_id
select * from nfl.games where game_id = $1;

-- name: signposts
select * from nfl.games
where superseded_by is not null and (game_id = any($1::text[]) or superseded_by = any($1::text[]))
order by game_id;

-- name: evidence
select json_build_object(
    'live_final', (
        select f from ledger.witnessed_scores f where game_id in (stored_id, offered_id) order by observed_at desc limit 1),
    'publication', (
        select body from ledger.attestations where game_id = stored_id and kind = 'publication' order by position desc limit 1),
    'handover', (
        select body from ledger.attestations where game_id = stored_id and kind = 'handover' order by position desc limit 1),
    'vouch', (
        select body from ledger.attestations
        where game_id in (stored_id, offered_id) and kind = 'review' and body ->> 'score' is not null order by position desc limit 1),
    'hold', (select a.body from ledger.holds h join ledger.attestations a using (attestation_id) where h.game_id = offered_id),
    'withdrawn_for', (select superseded_by from ledger.withdrawals where game_id = offered_id),
    'committed', (select u from ledger.units u where lane = 'games' and unit = offered_id),
    'pbp', ({pbp}),
    'spent_version', coalesce((select version from ledger.spent_versions where game_id = offered_id), 0),
    'spent_revision', greatest(
        0,
        (select revision from ledger.spent_revisions where game_id = offered_id),
        (select max((body ->> 'revision')::integer) from ledger.attestations where game_id = offered_id and kind = 'publication')))
from unnest($1::text[], $2::text[]) with ordinality as asked (stored_id, offered_id, place) order by place;

-- name: pbp
select p from ledger.packed_units p
where (relation, season, scope) = ('pbp', left(offered_id, 4)::smallint, array[offered_id])

-- name: finals
-- Those of the games $2, of the events $3, and those of the seasons $1 whose id is no current game's.
select * from ledger.live_finals f,
    lateral (select not exists (select from nfl.games g where g.game_id = f.game_id and superseded_by is null)) s (stranded)
where game_id = any($2::text[]) or espn_id = any($3::text[]) or left(game_id, 4) = any($1::text[]) and stranded;

-- name: digests
select id, nfl.game_digests(id) from unnest($1::text[]) id;

-- name: waiting
select disputed_opening, disputed_unit from ledger.holds where game_id = $1 and disputed_unit is not null;
