-- name: limit_hold
-- A controller that freezes gives up the lock by losing its connection.
set local idle_in_transaction_session_timeout = '120s';

-- name: now
select clock_timestamp();

-- name: add_verdicts
insert into health.verdicts (
    verdict_id, game_id, position, supersedes, state, reason, revision, publication_id, expected, seen, findings,
    attestation_ids, observation_ids, decided_at)
select verdict_id, game_id, position, supersedes, state, reason, revision, publication_id, expected, seen, findings,
    attestation_ids, observation_ids, decided_at
from jsonb_populate_recordset(null::health.verdicts, $1);

-- name: move_heads
insert into health.expected_games
select game_id, superseded_by, season, week, game_type, gameday, kickoff, neutral_site, away_team, home_team, due_at,
    verdict_id, state, reason, publication_id, now()
from jsonb_populate_recordset(null::health.expected_games, $1)
on conflict (game_id) do update set
    (superseded_by, gameday, kickoff, neutral_site, game_type, away_team, home_team, due_at, verdict_id, state, reason,
     publication_id, as_of)
    = (excluded.superseded_by, excluded.gameday, excluded.kickoff, excluded.neutral_site, excluded.game_type,
       excluded.away_team, excluded.home_team, excluded.due_at, excluded.verdict_id, excluded.state, excluded.reason, excluded.publication_id, excluded.as_of);

-- name: set_lane
insert into health.{table} values ($1, $2, $3, $4, $5)
on conflict (lane) do update set (state, alarm, detail, since) = ($2, $3, $4, $5);

-- name: add_notice
insert into health.notices (text) values ($1);

-- name: lease
insert into health.repairs values ($1, $2, $3, $4, $5, $6, $7);

-- name: beat
update health.controller set (swept_at, valid_until, audited_up_to, limitations) = ($1, $2, coalesce($3, audited_up_to), $4);
