-- name: parts
select json_build_object(
    'teams', array(select r from nfl.team_game_stats r where game_id = $1 and source = $2 order by team),
    'players', array(select r from nfl.player_game_stats r where game_id = $1 and source = $2 order by player_id),
    'plays', array(select r from nfl.plays r where game_id = $1 and source = $2 order by sequence),
    'drives', array(select r from nfl.drives r where game_id = $1 and source = $2 order by drive));
