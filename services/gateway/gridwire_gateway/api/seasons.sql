-- name: totals
with doubtful as materialized (
    select * from health.incomplete_games where season = nfl.season_or_latest($1) and $2 in (season_type, 'ALL')
), page as (
    select * from (
        select rank() over (order by {sort} desc nulls last) as rank, * from nfl.player_{view}_totals
        where season = (select nfl.season_or_latest($1)) and season_type = $2 and (position = $3 or $3 is null)
            and ($4 = any(teams) or $4 is null)
    ) ranked
    where (player_id = $5 or $5 is null) and (rank, player_id) > ($6, $7) order by rank, player_id limit $8
)
select to_json(total) from (
    select *, array(select distinct game_id from doubtful d where d.team = any(teams) order by 1) as incomplete_games
    from page order by rank, player_id
) total;

-- name: standings
with doubtful as materialized (
    select * from health.incomplete_games where season = nfl.season_or_latest($1) and season_type = 'REG'
)
select to_json(standing) from (
    select s.*, t.name, array(select game_id from doubtful d where d.team = s.team order by 1) as incomplete_games
    from nfl.standings s left join nfl.teams t using (team)
    where season = (select nfl.season_or_latest($1)) and (rank, s.team collate "C") > ($2, $3)
    order by rank, s.team collate "C" limit $4
) standing;
