-- name: search
-- Dots and apostrophes are ignored, so that "aj brown" finds A.J. Brown.
select to_json(p) from nfl.players p
where not exists (
        select from unnest($1::text[]) word
        where strpos(translate(lower(coalesce(name, '')), '.''’', ''), translate(lower(word), '.''’', '')) = 0)
    and (latest_team = $2 or $2 is null) and (position = $3 or $3 is null)
    and (coalesce(name, '') collate "C", player_id) > ($4, $5)
order by coalesce(name, '') collate "C", player_id limit $6;

-- name: player
-- A line can name a player whom the register lacks.
select coalesce((select to_json(p) from nfl.players p where player_id = $1), latest) as player
from (select) one left join lateral (
    select json_build_object('player_id', player_id, 'name', name, 'position', position, 'latest_team', team) as latest
    from nfl.player_game_stats where player_id = $1 order by game_id desc limit 1
) line on true
where latest is not null or exists (select from nfl.players where player_id = $1);

-- name: log
select to_json(line) from (
    select s.*, g.season, g.week, g.game_type, g.gameday, s.team = g.home_team as at_home,
        case s.team when g.home_team then g.away_team else g.home_team end as opponent,
        (select state from health.game_states st where st.game_id = s.game_id) as state
    from nfl.player_game_stats s join nfl.games g using (game_id)
    where player_id = $1 and (g.season = $2 or $2 is null) and game_id > $3
    order by game_id limit $4
) line;

-- name: teams
select to_json(t) from nfl.teams t where team > $1 order by team limit $2;
