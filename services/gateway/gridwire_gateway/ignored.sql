-- name: season
select exists (select from nfl.games where season = $1) or exists (select from nfl.injury_heads where season = $1);

-- name: week
select exists (select from nfl.games where week = $1 and (season = $2 or $2 is null));

-- name: team
select exists (select from nfl.teams where team = any($1::text[]))
    or exists (select from nfl.games where array[away_team, home_team] && $1::text[]);

-- name: position
select exists (select from nfl.players where position = $1)
    or exists (select from nfl.player_game_stats where position = $1);

-- name: player
select exists (select from nfl.players where player_id = $1)
    or exists (select from nfl.player_game_stats where player_id = $1);
