-- name: corrections
select to_json(c) from nfl.corrections c
where game_id in (select game_id from nfl.games where $1 in (game_id, superseded_by)) and revision > $2
    and ($4::timestamptz is null or exists (
        select from nfl.game_versions_known_at($4) v where v.game_id = c.game_id and v.version >= c.version))
order by revision limit $3;

-- name: lines
select to_json(numbered) from (
    select *, row_number() over (order by id) as number from nfl.lines_known_at(coalesce($4::timestamptz, 'infinity'))
    where matchup = coalesce(
        (select concat_ws('_', season, game_type, away_team, home_team) from health.game_states where game_id = $1),
        (select min(matchup) from nfl.lines where game_id = $1))
) numbered
where number > $2 order by number limit $3;

-- name: plays
select to_char(sequence, '00000') as place, sequence, pbp.*
from nfl.pbp join (select play_id, sequence from nfl.plays where game_id = $3) plays using (play_id)
where game_id = $3

-- name: appearances
select to_json(a) from nfl.appearances a
where game_id = $1 and (team collate "C", player_id) > ($2, $3) order by team collate "C", player_id limit $4;
