-- name: snaps
select player_id, player as name, position, team, team_is_whole, offense_snaps, offense_pct, defense_snaps, defense_pct,
    st_snaps, st_pct
from nfl.snap_counts where game_id = $1
order by coalesce(offense_snaps, 0) > 0 and offense_snaps >= coalesce(defense_snaps, 0) desc, offense_snaps desc,
    defense_snaps desc, st_snaps desc, player;

-- name: absent
select player_id, name, position, team, status, basis from nfl.appearances
where game_id = $1 and status in ('inactive', 'did_not_play') order by name, player_id;

-- name: names
select player_id, name from nfl.players where player_id = any($1::text[]) and name is not null;
