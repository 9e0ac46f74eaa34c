-- name: by_name
select player_id from (
    select player_id, name, position, latest_team from nfl.players where $6::text[] is null
    union all
    select coalesce(p.player_id, wanted), coalesce(p.name, r.full_name), coalesce(p.position, r.position),
        coalesce(p.latest_team, r.team)
    from unnest($6) wanted left join nfl.players p on p.player_id = wanted left join lateral (
        select * from nfl.rosters where player_id = wanted and p.player_id is null order by season desc, week desc limit 1
    ) r on true
) p
where (latest_team = any($1::text[]) or $1 is null) and (position = $2 or $2 is null)
    and (coalesce(name, '') collate "C", player_id) > ($3, $4)
order by coalesce(name, '') collate "C", player_id limit $5;

-- name: by_ids
-- A roster or a line can name a player whom the register lacks.
select player || jsonb_build_object('ids', coalesce((
    select jsonb_object_agg(provider, ids) from (
        select provider, array_agg(id order by id) as ids from nfl.player_ids where player_id = wanted group by provider
    ) providers), '{}'))
from (
    select place, wanted, coalesce(
        (select to_jsonb(p) from nfl.players p where player_id = wanted),
        (select jsonb_build_object('player_id', player_id, 'name', full_name, 'position', position, 'latest_team', team)
            from nfl.rosters where player_id = wanted order by season desc, week desc limit 1),
        (select jsonb_build_object('player_id', player_id, 'name', name, 'position', position, 'latest_team', team)
            from nfl.player_game_stats where player_id = wanted order by game_id desc limit 1)) as player
    from unnest($1::text[]) with ordinality as ids (wanted, place)
) found
where player is not null order by place;

-- name: with_id
select player_id from nfl.player_ids where provider = $1 and id = $2;

-- name: current
-- A team on a bye, or out of the playoffs, has no roster in the newest week. So a player counts where his own newest
-- row is on his team's newest roster.
with season as (select player_id, team, week, status from nfl.rosters where season = (select max(season) from nfl.rosters))
select player_id from (
    select distinct on (player_id) player_id, team, week, status = any($2::text[]) as has_left
    from season where player_id is not null order by player_id, week desc, has_left
) newest
where has_left is not true and (team = any($1::text[]) or $1 is null)
    and (team, week) in (select team, max(week) from season group by team);

-- name: teams
select to_json(t) from nfl.teams t where team > $1 order by team limit $2;
