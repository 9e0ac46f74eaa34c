-- ESPN's newest final for each event that it has shown as a game. Only the NFL's games can change their event.
create table ledger.event_finals (like ledger.live_finals, primary key (game_id, espn_id));
grant select, insert, update, delete on ledger.event_finals to gridwire_publisher;

-- Of two events that ESPN has shown as one game, the one that the schedule names now speaks for it.
create or replace view ledger.witnessed_scores as
select distinct on (finals.game_id) finals.* from (
    select * from ledger.live_finals
    union all
    select named.* from ledger.event_finals named join nfl.games using (game_id, espn_id)
    union all
    -- A final also speaks for a game under another id that has its event and one of its teams, unless ESPN has given
    -- that game a final as another event.
    select g.game_id, case when reversed then f.home_score else f.away_score end,
        case when reversed then f.away_score else f.home_score end, f.overtime, f.observed_at, f.espn_id
    from nfl.games g join ledger.live_finals f on f.espn_id = g.espn_id and f.game_id <> g.game_id
        and left(f.game_id, 4) = left(g.game_id, 4),
        lateral (select split_part(f.game_id, '_', 3) as away, split_part(f.game_id, '_', 4) as home) teams,
        lateral (select away = g.home_team or home = g.away_team as reversed) sides
    where array[away, home] && array[g.away_team, g.home_team]::text[] and not exists (
        select from ledger.live_finals own where own.game_id = g.game_id and own.espn_id <> f.espn_id)
) finals left join nfl.games scheduled using (game_id)
order by finals.game_id, (finals.espn_id = scheduled.espn_id) is true desc, observed_at desc;
