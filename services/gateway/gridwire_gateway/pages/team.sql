-- name: lines
select player_id, name, position, {stats}
from nfl.player_game_stats join nfl.games g using (game_id)
where g.season = $1 and $2 in (g.away_team, g.home_team) and team = $2 and g.game_type = 'REG'
order by player_id, g.week;

-- name: roster
-- A week that has no roster yet has the newest before it.
select week, player_id, full_name as name, position, jersey_number, status, height, weight, years_exp, college,
    extract(year from age($4::date, birth_date))::integer as age
from nfl.rosters
where (season, team) = ($1, $3) and (status = any($5::text[])) is not true
    and week = (select max(week) from nfl.rosters where (season, team) = ($1, $3) and week <= $2)
order by (status in ('ACT', 'INA')) is not true, status = 'DEV', jersey_number, full_name;

-- name: chart
-- The daily layout names a unit by its formation, such as `Base 4-3 D`. The weekly one gives its slots no order.
select player_id, coalesce(player_name, full_name) as name, coalesce(slot, position, '') as slot, pos_slot, depth,
    case
        when coalesce(formation, pos_grp) ilike 'special%' then 'Special teams'
        when coalesce(formation, pos_grp) ~ '^Defense$| D$' then 'Defense'
        else 'Offense'
    end as unit
from nfl.depth_charts
where (season, team) = ($1, $2) and case
    when dt is null then week = $3 and (game_type = $4) is not false
    else dt <= $5 and (until is null or until > $5) end
order by array_position(array['QB', 'RB', 'FB', 'WR', 'TE', 'LT', 'LG', 'C', 'RG', 'RT', 'K', 'PK', 'P'], slot), pos_slot,
    array_position(array['DE', 'DT', 'NT', 'OLB', 'ILB', 'MLB', 'LB', 'CB'], position), slot, depth, name;
