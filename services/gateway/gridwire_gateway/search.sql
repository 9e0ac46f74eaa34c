-- name: stamp
-- The register has no version, but a row that is written gets a new xmin.
select (select concat_ws(' ', count(*), sum(hashtext(xmin::text))) from nfl.players),
    (select md5(string_agg(concat_ws(' ', publication_id, xmin), ' ' order by game_id))
        from nfl.games where status = 'final');

-- name: people
-- Prominence counts a player's games and what he did in them, on either side of the ball. It halves with each season.
with seasons as (
    select player_id, name, g.season, max(position) as position, max(team) as team,
        sum(1 + least(greatest(fantasy_points_ppr, 0), 60) + least(greatest(def_sacks, 0), 10) * 5
            + greatest(def_tackles_combined, 0) + greatest(fg_made, 0) * 3) as production
    from nfl.player_game_stats join nfl.games g using (game_id)
    group by player_id, name, g.season
), careers as (
    select player_id, array_agg(distinct name) as names, max(season) as last_season,
        (array_agg(position order by season desc))[1] as position, (array_agg(team order by season desc))[1] as team,
        sum(production * 0.5 ^ ((select max(season) from seasons) - season)) as prominence
    from seasons group by player_id
)
select player_id, array_remove(p.name || c.names, null) as names,
    case when p.player_id is null then c.team else p.latest_team end as team,
    case when p.player_id is null then c.position else p.position end as position,
    coalesce(ceil(prominence), 0)::integer as prominence, coalesce(p.last_season, c.last_season, 0) as last_season
from nfl.players p full join careers c using (player_id);
