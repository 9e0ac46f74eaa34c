-- name: rosters
select concat_ws(' ', to_char(week, '00'), team, coalesce(gsis_id, full_name)) as place, * from nfl.rosters
where season = coalesce($3, (select max(season) from nfl.rosters)) and (week = $4 or $4 is null)
    and (team = any($5::text[]) or $5 is null) and (player_id = $6 or $6 is null)
    and (position = $7 or $7 is null) and (status = $8 or $8 is null)

-- name: snap_counts
select concat_ws(' ', game_id, team, pfr_player_id) as place, * from nfl.snap_counts
where season = coalesce($3, left(($8::text[])[1], 4)::integer, (select max(season) from nfl.snap_counts))
    and (week = $4 or $4 is null) and (team = any($5::text[]) or $5 is null) and (player_id = $6 or $6 is null)
    and (position = $7 or $7 is null) and (game_id = any($8) or $8 is null)

-- name: depth_charts
select concat_ws(' ', team, to_char(week, '00'), game_type, formation, pos_grp_id, to_char(pos_slot, '000'), slot,
    to_char(depth, '000'), coalesce(espn_id, gsis_id)) as place, d.*
from {charts} d left join (
    select season, team, game_type as round, coalesce(kickoff, gameday::timestamp at time zone 'America/New_York') as start
    from nfl.games, lateral (values (away_team), (home_team)) side (team)
    where week = $4::integer and superseded_by is null and status <> 'canceled'
) game using (season, team),
    lateral (select case when $4 is null then coalesce($7::timestamptz, 'infinity') else start end as moment) asked
where season = coalesce($3, (select max(season) from {charts}))
    and (team = any($5::text[]) or $5 is null) and (player_id = $6 or $6 is null)
    and case when dt is null then (week = $4 or $4 is null) and (game_type = round) is not false and $7 is null
        else dt <= moment and (until is null or until > moment) end

-- name: next_gen
select concat_ws(' ', to_char(week, '00'), season_type, player_id) as place, * from nfl.{table}
where season = coalesce($3, (select max(season) from nfl.{table})) and (week = $4 or $4 is null)
    and (team = any($5::text[]) or $5 is null) and (player_id = $6 or $6 is null) and (week = 0) = $7

-- name: charting
select concat_ws(' ', game_id, to_char(play_id, '0000000000')) as place, * from nfl.ftn_charting
where season = coalesce($3, left(($5::text[])[1], 4)::integer, (select max(season) from nfl.ftn_charting))
    and (week = $4 or $4 is null) and (game_id = any($5) or $5 is null)
