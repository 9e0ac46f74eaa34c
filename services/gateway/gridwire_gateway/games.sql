-- name: heads
select game_id, st.state, st.reason, {rows}
    (s.status <> 'final' and s.fresh_until < now()) is true as stale,
    (coalesce(s.status, g.status) = 'final') is true as is_final,
    concat_ws(' ', game_id, g.version, s.version, case when g.game_id is null then e.as_of end) as stamp
from ({chosen}) st
left join nfl.games g using (game_id)
left join nfl.situations s using (game_id)
left join health.expected_games e using (game_id)
left join nfl.game_grades grade using (game_id)
order by game_id;

-- name: rows
g as game, s as situation, grade, case when g.game_id is null then e end as expected,

-- name: some
select * from health.game_states where game_id = any($1::text[])

-- name: listed
select * from health.game_states
where (season = $1 or $1 is null) and (week = $2 or $2 is null) and ($3::text in (away_team, home_team) or $3 is null)
    and superseded_by is null and game_id > $4
order by game_id limit $5
