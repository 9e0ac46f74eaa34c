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
