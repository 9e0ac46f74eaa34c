-- name: has_games
select exists (select from nfl.games where nfl.is_stable(source));

-- name: has_injuries
select exists (select from nfl.injury_heads);
