-- name: results
select away_team, home_team, away_score, home_score,
    away_score + home_score is not null and (week <= $2 or $2 is null) as counts
from nfl.games where season = $1 and game_type = 'REG' and superseded_by is null
order by gameday, game_id;
