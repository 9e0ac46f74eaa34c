-- Two ways to know a game again when its id says nothing: by ESPN's event, and by its players.

alter table ledger.live_finals add column espn_id text;
update ledger.live_finals f set espn_id = g.espn_id from nfl.games g where g.game_id = f.game_id;
create index on ledger.live_finals (espn_id);

-- A final also speaks for a game under another id that has its event and one of its teams, unless ESPN has given that
-- game a final as another event.
create or replace view ledger.witnessed_scores as
select distinct on (game_id) * from (
    select game_id, away_score, home_score, overtime, observed_at, espn_id from ledger.live_finals
    union all
    select g.game_id, case when reversed then f.home_score else f.away_score end,
        case when reversed then f.away_score else f.home_score end, f.overtime, f.observed_at, f.espn_id
    from nfl.games g join ledger.live_finals f on f.espn_id = g.espn_id and f.game_id <> g.game_id
        and left(f.game_id, 4) = left(g.game_id, 4),
        lateral (select split_part(f.game_id, '_', 3) as away, split_part(f.game_id, '_', 4) as home) teams,
        lateral (select away = g.home_team or home = g.away_team as reversed) sides
    where array[away, home] && array[g.away_team, g.home_team]::text[] and not exists (
        select from ledger.live_finals own where own.game_id = g.game_id and own.espn_id <> f.espn_id)
) finals
order by game_id, observed_at desc;

-- Results of one week that have players in common, in the weeks of the given games.
create function ledger.shared_players(ids text[]) returns table (game_ids text[], players bigint)
language sql stable begin atomic
    select game_ids, count(*) from (
        select array_agg(g.game_id::text order by g.game_id) as game_ids
        from nfl.games g join nfl.player_game_stats s using (game_id)
        where (g.season, g.week) in (select season, week from nfl.games where game_id = any(ids))
            and nfl.is_stable(s.source)
        group by g.season, g.week, s.player_id having count(*) > 1
    ) repeated
    group by game_ids;
end;
grant execute on function ledger.shared_players to gridwire_publisher, gridwire_health;
