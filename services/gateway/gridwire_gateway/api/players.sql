-- name: by_name
select to_json(p) from nfl.players p
where (latest_team = any($1::text[]) or $1 is null) and (position = $2 or $2 is null)
    and (coalesce(name, '') collate "C", player_id) > ($3, $4)
order by coalesce(name, '') collate "C", player_id limit $5;

-- name: by_ids
-- A line can name a player whom the register lacks.
select player from (
    select place, coalesce(
        (select to_json(p) from nfl.players p where player_id = wanted),
        (select json_build_object('player_id', player_id, 'name', name, 'position', position, 'latest_team', team)
            from nfl.player_game_stats where player_id = wanted order by game_id desc limit 1)) as player
    from unnest($1::text[]) with ordinality as ids (wanted, place)
) found
where player is not null order by place;

-- name: teams
select to_json(t) from nfl.teams t where team > $1 order by team limit $2;
