-- name: lines
select to_json(line) from (
    select s.*, g.season, g.week, g.game_type, g.gameday, s.team = g.home_team as at_home,
        case s.team when g.home_team then g.away_team else g.home_team end as opponent,
        (select state from health.game_states st where st.game_id = s.game_id) as state
    from nfl.player_game_stats s join nfl.games g using (game_id)
    where {chosen}
    order by game_id, player_id limit $1
) line;

-- name: of_a_player
player_id = $2 and (g.season = $3 or $3 is null) and game_id > $4

-- name: of_a_week
g.season = (select nfl.season_or_latest($2)) and (g.week = $3 or $3 is null)
    and (s.team = any($4::text[]) or $4 is null) and (s.position = $5 or $5 is null)
    and (s.game_id, player_id) > ($6, $7)
