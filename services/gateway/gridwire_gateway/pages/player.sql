-- name: snaps
select to_json(played) from (
    select game_id, g.season, g.game_type = 'REG' as is_regular, g.week, team, most.*
    from nfl.snap_counts join nfl.games g using (game_id), lateral (
        select * from (values (offense_snaps, offense_pct), (defense_snaps, defense_pct), (st_snaps, st_pct))
            as phases (snaps, share)
        where snaps > 0 order by snaps desc limit 1
    ) most
    where player_id = $1 and g.status = 'final' order by game_id
) played;

-- name: rostered
select distinct season from nfl.rosters where player_id = $1;

-- name: listings
-- In the week of a move he is on two rosters, and the one that he can play for counts.
select to_json(listing) from (
    select week, coalesce(r.team, i.team) as team, r.status as roster_status, i.report_status,
        lower(i.report_primary_injury) as injury,
        array(select scope[2] from nfl.table_coverage
            where (relation, season, scope[1]) = ('rosters', $2, week::text)) as rostered_teams
    from (select distinct week from nfl.games where season = $2) weeks
    left join (
        select distinct on (week) week, team, status from nfl.rosters where (player_id, season) = ($1, $2)
        order by week, status in ('ACT', 'INA') desc, status = any($3::text[])
    ) r using (week)
    left join (
        select distinct on (week) week, team, report_status, report_primary_injury from nfl.injuries
        where (player_id, season) = ($1, $2) order by week, team
    ) i using (week)
) listing;

-- name: appearances
select game_id, status from nfl.appearances where player_id = $1 and game_id = any($2::text[]);

-- name: corrections
select to_json(c) from nfl.corrections c where game_id = any($1::text[]);
