-- name: players
select espn_id, min(player_id) as player_id, min(position) as position
from nfl.players where espn_id = any($1::text[])
group by espn_id having count(*) = 1;

-- name: games_with_nameable_lines
select distinct game_id from nfl.situations join nfl.player_game_stats line using (game_id)
where line.player_id like 'espn:%' and exists (select from nfl.players where espn_id = substr(line.player_id, 6));
