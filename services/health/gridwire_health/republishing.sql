-- name: verdicts
select v.* from health.expected_games join health.verdicts v using (verdict_id) order by v.game_id;

-- name: lanes
select * from health.lanes;
