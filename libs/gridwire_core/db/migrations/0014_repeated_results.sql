-- A copy can change its week, its sides and its ESPN id. It still has the figures of the game that it repeats.
-- Pairs of results, in the seasons of the given games, in which eight players passed, ran or caught exactly alike.
create function ledger.repeated_results(ids text[]) returns table (game_id text, other text, lines bigint)
language sql stable begin atomic
    with moved_the_ball as (
        select g.season, g.game_id, s.player_id,
            array[attempts, passing_yards, carries, rushing_yards, receptions, receiving_yards] as figures
        from nfl.games g join nfl.player_game_stats s using (game_id)
        where g.season in (select season from nfl.games where game_id = any(ids)) and nfl.is_stable(s.source)
            and (passing_yards <> 0 or rushing_yards <> 0 or receiving_yards <> 0)
    )
    select one.game_id, other.game_id, count(*)
    from moved_the_ball one join moved_the_ball other using (season, player_id, figures)
    where one.game_id <> other.game_id
    group by 1, 2 having count(*) >= 8;
end;
grant execute on function ledger.repeated_results to gridwire_publisher, gridwire_health;
