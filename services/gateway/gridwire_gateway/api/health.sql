-- name: overall
with states as materialized (
    select game_id, state, reason from health.game_states where superseded_by is null
), counted as (
    select count(*) filter (where state = 'available') as available, count(*) filter (where state = 'pending') as pending,
        count(*) filter (where state = 'incomplete') as incomplete
    from states
)
select json_build_object(
    'state', verdict[1], 'reason', verdict[2], 'swept_at', swept_at, 'valid_until', valid_until, 'games', counted,
    'incomplete', array(select s from states s where state = 'incomplete' order by game_id desc limit 100),
    'lanes', array(select l from (select lane, state, alarm, since from health.lanes order by lane) l),
    'tables', array(select l from (select lane, state, alarm, since from health.table_lanes order by lane) l))
from counted, health.controller, lateral (select case
    when incomplete > 0 then array['incomplete', 'Some games are overdue or failed a check.']
    when now() between swept_at and valid_until is not true then array['pending', 'Nothing is being verified at present.']
    when exists (select from health.lanes where alarm) then array['pending', 'Updates are not arriving on schedule.']
    when available = 0 then array['pending', 'No official result has been verified yet.']
    else array['available', null] end as verdict) overall;
