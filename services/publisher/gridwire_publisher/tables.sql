-- name: record_depth_chart
select nfl.record_depth_chart($1, $2);

-- name: units
select array(
    select concat_ws('/', relation, season, array_to_string(scope, '/')) from ledger.packed_units
    where relation = any($1::text[]) and season = $2);

-- name: gather_roster_ids
with found as materialized (
    select distinct player_id, provider, id
    from (
        select distinct player_id, espn_id, sportradar_id, yahoo_id, rotowire_id, pff_id, pfr_id, fantasy_data_id,
            sleeper_id, esb_id, gsis_it_id, smart_id
        from nfl.rosters where season = $1 and player_id is not null
    ) players, lateral (values
        ('espn', espn_id), ('sportradar', sportradar_id), ('yahoo', yahoo_id), ('rotowire', rotowire_id),
        ('pff', pff_id), ('pfr', pfr_id), ('fantasy_data', fantasy_data_id), ('sleeper', sleeper_id), ('esb', esb_id),
        ('gsis_it', gsis_it_id), ('smart', smart_id)) ids (provider, id)
    where id is not null
), gone as (
    delete from nfl.roster_ids where season = $1 and (player_id, provider, id) not in (select * from found)
)
insert into nfl.roster_ids select $1, * from found on conflict do nothing;

-- name: lift_guard
with forgotten as (
    delete from ledger.units where lane = $1 and split_part(unit, '/', 2) = $3::integer::text and cardinality($2::text[]) > 0
), lifted as (
    update ledger.packed_units set (sha256, most_rows, filled) = (null, 0, '{}')
    where relation = any($2::text[]) and season = $3 returning 1
)
select count(*) from lifted;

-- name: seasons_with_snaps
-- The players belong to no season, so a run ($2) that has changed them may have changed any season's matches.
select array(
    select distinct season from ledger.packed_units
    where relation = 'snap_counts' and (season = $1 or exists (
        select from ledger.run_units where run_id = $2 and unit like 'register/%' and wrote))
    order by 1);

-- name: match_snaps
-- The register gives some players a namesake's id, so a match must not contradict the week's roster.
-- A team's snaps are whole if every row is matched, none was left out or has gone, and each phase adds up to eleven
-- players. In a quarter of games it is a snap or two off, for plays with ten men or twelve.
with register as (
    select pfr_id, min(player_id) as player_id from nfl.players group by pfr_id having count(*) = 1
), rosters as materialized (
    select week, team, array_agg(player_id) as players from nfl.rosters where season = $1 group by week, team
), matched as materialized (
    select s.game_id, s.team, pfr_player_id, offense_snaps, defense_snaps, st_snaps, offense_pct, defense_pct, st_pct,
        case when players is null or register.player_id = any(players) then register.player_id end as player_id
    from nfl.snap_counts s left join register on pfr_id = pfr_player_id left join rosters using (week, team)
    where season = $1
), teams as (
    select game_id, team, count(player_id) = count(*)
        and greatest((sum(offense_snaps) + 2) % 11, (sum(defense_snaps) + 2) % 11, (sum(st_snaps) + 2) % 11) <= 4
        and (sum(offense_pct) > 10.85 and sum(defense_pct) > 10.85 and sum(st_pct) > 10.75) is true
        and exists (
            select from ledger.packed_units
            where (relation, season, scope) = ('snap_counts', $1, array[game_id collate "default"])
                and rows >= most_rows and not is_short) as is_whole
    from matched group by game_id, team
), changed as (
    update nfl.snap_counts s set (player_id, team_is_whole) = (matched.player_id, is_whole)
    from matched join teams using (game_id, team)
    where (s.game_id, s.pfr_player_id) = (matched.game_id, matched.pfr_player_id)
        and (s.player_id, team_is_whole) is distinct from (matched.player_id, is_whole)
    returning 1
)
insert into nfl.snap_matchings select $1, clock_timestamp() where exists (select from changed)
on conflict (season) do update set matched_at = excluded.matched_at;
