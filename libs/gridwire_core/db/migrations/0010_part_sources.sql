-- A foreign key looks up the source of every row that is copied in, which is a fifth of the server's work on a season.
-- A check says the same of two sources that never change. The rows that are stored have passed the key.
do $$
declare
    part text;
begin
    foreach part in array array['team_game_stats', 'player_game_stats', 'plays', 'drives'] loop
        execute format('alter table nfl.%I drop constraint %I', part, part || '_source_fkey');
        execute format('alter table nfl.%I add constraint known_source check (source in (''nflverse'', ''live'')) not valid', part);
    end loop;
end $$;
