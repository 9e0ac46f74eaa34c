-- name: unrecorded
select * from nfl.games g
where nfl.is_stable(source)
    and not exists (select from nfl.game_versions v where (v.game_id, v.version) = (g.game_id, g.version))
order by game_id;

-- name: pause_writers
-- A game's row and its parts are read in separate statements, and must belong together.
lock table nfl.games in share mode;

-- name: record
insert into nfl.game_versions values ($1, $2, $3, now(), $4);
