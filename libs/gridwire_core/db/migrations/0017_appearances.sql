-- Other providers' ids, and who played.

-- The ids in each season's rosters. They repeat every week, so the publisher gathers them as a run closes.
create table nfl.roster_ids (
    season smallint not null,
    player_id text collate "C" not null,
    provider text not null,
    id text collate "C" not null,
    primary key (season, player_id, provider, id)
);
create index on nfl.roster_ids (provider, id);
create index on nfl.roster_ids (player_id);

create view nfl.player_ids with (security_invoker) as
select player_id, provider, id from nfl.roster_ids
union select player_id, 'espn', espn_id from nfl.players where espn_id is not null
union select player_id, 'pfr', pfr_id from nfl.players where pfr_id is not null
union select player_id, 'pff', pff_id from nfl.players where pff_id is not null
union select player_id, 'otc', otc_id from nfl.players where otc_id is not null
union select player_id, 'nfl', nfl_id from nfl.players where nfl_id is not null;
comment on view nfl.player_ids is 'An id can point at two players, and a player can have two ids of one provider.';

create table nfl.inactives (
    game_id text collate "C" not null,
    source text not null check (not nfl.is_stable(source)),
    extras jsonb not null,
    espn_id text not null,
    name text,
    team text not null,
    inactive boolean not null,
    observed_at timestamptz not null,
    primary key (game_id, espn_id)
);
call nfl.fence('nfl.inactives');

create view nfl.appearances with (security_invoker) as
select game_id, season, week, player_id, team, name, position,
    case
        when has_line or offense_snaps + defense_snaps + st_snaps > 0 then 'played'
        when is_official and roster_status = 'INA' or not is_official and listed_inactive then 'inactive'
        when is_official and exists (
            select from nfl.snap_counts s where (s.game_id, s.team) = (players.game_id, players.team) and team_is_whole
        ) then 'did_not_play'
        else 'unknown'
    end as status,
    case when not is_official and listed_inactive then 'live' when is_official then 'official' else 'schedule' end as basis,
    has_line, offense_snaps, defense_snaps, st_snaps
from (
    select g.game_id, g.season, g.week, g.status = 'final' as is_official, player_id,
        (array_agg(team order by trust))[1] as team, (array_agg(name order by trust))[1] as name,
        (array_agg(position order by trust))[1] as position,
        bool_or(trust = 1) as has_line, bool_or(trust = 4) as listed_inactive, min(roster_status) as roster_status,
        max(offense_snaps) as offense_snaps, max(defense_snaps) as defense_snaps, max(st_snaps) as st_snaps
    from nfl.games g, lateral (
        select 1 as trust, player_id, team, name, position, null as roster_status,
            null::smallint as offense_snaps, null::smallint as defense_snaps, null::smallint as st_snaps
        from nfl.player_game_stats where game_id = g.game_id and nfl.is_stable(source)
        union all
        select 2, player_id, team, player, position, null, offense_snaps, defense_snaps, st_snaps
        from nfl.snap_counts where game_id = g.game_id and player_id is not null and g.status = 'final'
        union all
        select 3, player_id, team, full_name, position, status, null, null, null
        from nfl.rosters r
        where (r.season, r.week) = (g.season, g.week) and team in (g.away_team, g.home_team)
            and status in ('ACT', 'INA') and player_id is not null
        union all
        select 4, coalesce(
                (select min(player_id) from nfl.players p where p.espn_id = i.espn_id having count(*) = 1),
                'espn:' || espn_id),
            team, name, null, null, null, null, null
        from nfl.inactives i where game_id = g.game_id and inactive and g.status <> 'final'
    ) evidence
    where g.superseded_by is null and g.status <> 'canceled'
    group by g.game_id, g.season, g.week, g.status, player_id
) players;
comment on view nfl.appearances is 'Each player of a game''s active and inactive lists, and anyone else who played in it.';

-- Counted for a whole season at once, by grouping and not by joining, so that no plan hangs on fresh statistics.
-- Null if he may have played in a game in which he has neither a line nor a snap: its snaps are not whole, and he is
-- active on its roster, or it has none.
create function nfl.games_played(of_season integer, of_type text)
returns table (player_id text, games_played integer) language sql stable set jit = off as $$
    with games as materialized (
        select game_id, week, away_team, home_team from nfl.games
        where season = of_season and of_type in (season_type, 'ALL') and status = 'final'
    ), unsure as materialized (
        select game_id, week, team, array(
            select player_id from nfl.rosters r
            where (r.season, r.week, r.team) = (of_season, games.week, side.team) and status = 'ACT') as active
        from games, lateral (values (away_team), (home_team)) side (team)
        where (game_id, team) not in (
            select distinct game_id, team from nfl.snap_counts where season = of_season and team_is_whole)
    ), played as materialized (
        select player_id, array_agg(distinct game_id) as game_ids, array_agg(distinct team) as teams
        from (
            select game_id, player_id, team from nfl.player_game_stats
            where game_id = any(array(select game_id from games)) and nfl.is_stable(source)
            union all
            select game_id, player_id, team from nfl.snap_counts
            where season = of_season and game_id in (select game_id from games) is true
                and offense_snaps + defense_snaps + st_snaps > 0
        ) outings
        group by player_id
    )
    select player_id, case when not exists (
        select from unsure
        where team = any(teams) and game_id <> all(game_ids) and (active = '{}' or player_id = any(active))
    ) then cardinality(game_ids) end
    from played
$$;

-- Expected points add up, and no rate does.
do $$
declare
    totals text;
    season_type text;
begin
    for totals, season_type in
        values ('player_season_totals', 'season_type'), ('player_combined_totals', '''ALL''::text')
    loop
        execute format($view$
            create or replace view nfl.%I with (security_invoker) as
            select totals.*, played.games_played from (%s) totals left join (
                select season, kind as season_type, player_id, min(games_played) as games_played
                from (select distinct season, %s as kind from nfl.games) seasons, nfl.games_played(season, kind)
                group by 1, 2, 3
            ) played using (season, season_type, player_id)
        $view$, totals, regexp_replace(
            rtrim(pg_get_viewdef(format('nfl.%I', totals)::regclass), ';'), '\s+FROM\s',
            ', sum(s.passing_epa) as passing_epa, sum(s.rushing_epa) as rushing_epa, '
                || 'sum(s.receiving_epa) as receiving_epa from '
        ), season_type);
    end loop;
end $$;

grant select on nfl.roster_ids, nfl.player_ids, nfl.inactives, nfl.appearances
    to gridwire_publisher, gridwire_health, gridwire_reader;
grant insert, delete on nfl.roster_ids to gridwire_publisher;
