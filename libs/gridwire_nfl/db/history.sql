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

-- name: known
-- An id holds its game's season, week and teams, so no event is opened to choose among them.
select game_id, version, recorded_at, judged.revision as judged_revision, state, reason
from (
    select distinct on (game_id) game_id, version, recorded_at
    from nfl.game_versions_known_at($1)
    where (game_id = any($2::text[]) or $2 is null)
        and (split_part(game_id, '_', 1)::integer = any($3::integer[]) or $3 is null)
        and (split_part(game_id, '_', 2)::integer = $4 or $4 is null)
        and ((string_to_array(game_id, '_'))[3:4] && $5::text[] or $5 is null)
    order by game_id, version desc
) newest
left join lateral (
    select revision, state, reason from health.states_known_at($1) s
    where s.game_id = newest.game_id order by position desc limit 1
) judged on true
order by game_id;

-- name: event
select event from nfl.game_versions where (game_id, version) = ($1, $2);
