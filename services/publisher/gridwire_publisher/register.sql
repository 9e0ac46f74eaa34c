-- name: write_players
-- Stored rows are changed only if $2.
insert into nfl.players as p select * from json_populate_recordset(null::nfl.players, $1::json -> 'players')
on conflict (player_id) do update set
    (name, position, latest_team, espn_id, birth_date, college, rookie_season, last_season, headshot_url)
    = (excluded.name, excluded.position, excluded.latest_team, excluded.espn_id, excluded.birth_date, excluded.college,
       excluded.rookie_season, excluded.last_season, excluded.headshot_url)
where $2 and p is distinct from excluded;

-- name: write_teams
insert into nfl.teams as t select * from json_populate_recordset(null::nfl.teams, $1::json -> 'teams')
on conflict (team) do update set
    (name, nickname, conference, division, color, alternate_color)
    = (excluded.name, excluded.nickname, excluded.conference, excluded.division, excluded.color, excluded.alternate_color)
where $2 and t is distinct from excluded;
