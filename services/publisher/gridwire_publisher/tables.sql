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
