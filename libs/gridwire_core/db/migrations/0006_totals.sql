-- A fractional stat can hold a figure so large that adding it up overflows, which would fail the whole season's query.
-- Such a figure makes its own total unknown, and no other. NaN carries that through the sum.
do $$
declare
    definition constant text := $view$
        create or replace view nfl.%I with (security_invoker) as
        select g.season, %s as season_type, s.player_id,
            (array_agg(s.name order by g.week desc))[1] as name,
            (array_agg(s.position order by g.week desc))[1] as position,
            (array_agg(s.team order by g.week desc))[1] as team,
            array_agg(distinct s.team) as teams,
            count(*) as games,
            array_agg(g.game_id order by g.week) as game_ids,
            %s
        from nfl.player_game_stats s join nfl.games g using (game_id)
        where nfl.is_stable(s.source)
        group by 1, 2, 3
    $view$;
    guarded_sum constant text :=
        $sum$ nullif(sum(case when abs(s.%1$I) >= 32768 then 'NaN' else s.%1$I end), 'NaN') $sum$;
    totals constant text := (
        select string_agg(format(
            case
                when attname like 'fantasy\_%' then 'round(' || guarded_sum || '::numeric, 2)::double precision'
                when atttypid = 'double precision'::regtype then guarded_sum
                when attname like '%\_long' then 'max(s.%1$I)'
                else 'sum(s.%1$I)'
            end || ' as %1$I', attname), ', ' order by attnum)
        from pg_attribute
        where attrelid = 'nfl.player_season_totals'::regclass and attnum > (
            select attnum from pg_attribute
            where attrelid = 'nfl.player_season_totals'::regclass and attname = 'game_ids'));
begin
    execute format(definition, 'player_season_totals', 'g.season_type', totals);
    execute format(definition, 'player_combined_totals', '''ALL''::text', totals);
end $$;
