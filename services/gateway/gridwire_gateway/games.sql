-- name: heads
-- Live is behind when its rows have lapsed or come from a wrong clock, or when a game should have some and has none.
-- Games start up to ten minutes after their listed time. One with no `due_at` has been called off.
select game_id, st.state, st.reason, {rows}
    case
        when s.game_id is not null then s.fresh_until < now() or s.as_of > now() + interval '5 minutes'
        when g.status <> 'scheduled' or st.superseded_by is not null then false
        when e.game_id is not null and e.due_at is null then false
        when exists (select from health.lanes where lane = 'live' and state = 'disabled') then false
        else (coalesce(g.kickoff, e.kickoff) < now() - interval '15 minutes') is true
    end as stale,
    (coalesce(s.status, g.status) = 'final') is true as is_final,
    concat_ws(' ', game_id, g.version, s.version, case when g.game_id is null then e.as_of end) as stamp
from ({chosen}) st
left join nfl.games g using (game_id)
left join nfl.situations s using (game_id)
left join health.expected_games e using (game_id)
order by {place};

-- name: rows
{place} as place, g as game, s as situation, case when g.game_id is null then e end as expected,

-- name: some
select * from health.game_states where game_id = any($1::text[])

-- name: listed
select st.* from health.game_states st
left join nfl.games g using (game_id)
left join nfl.situations s using (game_id)
left join health.expected_games e using (game_id)
where st.superseded_by is null and {place} > $1
    and (st.season = $3 or $3 is null) and (st.week = $4 or $4 is null)
    and (st.away_team = any($5::text[]) or st.home_team = any($5) or $5 is null)
    and (coalesce(g.gameday, e.gameday) = $6 or $6 is null)
    and (coalesce(s.status, g.status, case st.state when 'incomplete' then 'unknown' else 'scheduled' end)
        = any($7::text[]) or $7 is null)
    and (coalesce(g.kickoff, e.kickoff, g.gameday + 1, e.gameday + 1) > $8 or $8 is null)
    and (st.game_type = $9 or $9 is null)
order by {place} limit $2

-- name: by_start
-- A provider's ids are in no order. A game with no time comes last in its day.
(concat_ws(' ', to_char(coalesce(g.gameday, e.gameday), 'YYYYMMDD'),
    coalesce(to_char(coalesce(g.kickoff, e.kickoff) at time zone 'UTC', 'YYYYMMDDHH24MI'), 'last'), game_id) collate "C")
