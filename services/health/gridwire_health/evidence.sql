-- name: heads
select json_build_object('entry', v, 'fixture', e, 'due_at', e.due_at, 'superseded_by', e.superseded_by)
from health.expected_games e join health.verdicts v using (verdict_id);

-- name: sightings
select * from health.sightings;

-- name: games
select g.game_id, season, week, game_type, gameday, kickoff, neutral_site, away_team, home_team, g.status, revision,
    espn_id, publication_id, nfl.is_stable(g.source) as is_stable, s.status as live_status, s.status_token as live_token
    {more}
from nfl.games g left join nfl.situations s using (game_id)
where superseded_by is null;

-- name: attestations
-- From the publisher's ledger, so none is missed for having expired from Kafka. All those of a game that has been
-- reviewed, in order, and of the others the newest of each kind.
select body from (
    select *, position = max(position) over (partition by game_id, kind) as newest,
        bool_or(kind = 'review') over (partition by game_id) as reviewed
    from ledger.attested
) a
where reviewed or newest and kind <> 'hold'
order by position;

-- name: holds
select game_id, body from ledger.holds_in_force;

-- name: finals
select game_id, away_score, home_score from ledger.witnessed_scores;

-- name: left_behind
select game_id, superseded_by from nfl.games where superseded_by is not null;

-- name: once_held
select game_id, body ->> 'rival' from ledger.attested where kind = 'hold' and body ->> 'rival' is not null
order by position;

-- name: withdrawn
select game_id, superseded_by from ledger.withdrawals;

-- name: digests
select id, nfl.game_digests(id) from unnest($1::text[]) id;

-- name: shared_players
select game_ids, players from ledger.shared_players($1);

-- name: repeated_results
select game_id, other from ledger.repeated_results($1) order by 1, 2;

-- name: injury_heads
select season, week, team from nfl.injury_heads;

-- name: receipts
-- Newest first: the last few of each season, its last success, and every answer to a repair.
select lane, season, issued_at, succeeded, receipt ->> 'reason' as reason,
    receipt ->> 'release_id' as release_id, (receipt ->> 'repair_id')::uuid as repair_id
from ledger.receipts
where age <= 3 or receipt ->> 'repair_id' is not null
order by issued_at desc;

-- name: running
select lane, season from ledger.open_runs;

-- name: lanes
select * from health.lanes union all select * from health.table_lanes;

-- name: leases
select repair_id, game_id, lane, season, episode, requested_at, leased_until from health.repairs;

-- name: audited_up_to
select audited_up_to from health.controller;
