-- name: lost_columns
-- Those whose stored values all go, or over a quarter of them and at least three, or nearly all turn to one.
with pairs as (
    select jsonb_strip_nulls(to_jsonb(stored)) as ours, jsonb_strip_nulls(to_jsonb(offered)) as theirs
    from nfl.{part} stored
    join json_populate_recordset(null::nfl.{part}, $1::json -> '{part}') offered using ({key})
), cells as materialized (
    select name, was, theirs ->> name as offered from pairs, jsonb_each_text(ours) as cell (name, was)
), given as (
    select jsonb_object_keys(jsonb_strip_nulls(to_jsonb(offered))) as name
    from json_populate_recordset(null::nfl.{part}, $1::json -> '{part}') offered
)
select array(
    select name from cells except select name from given
    union
    select name from cells group by name having count(*) - count(offered) > greatest(count(*) / 4, 2)
    union
    select name from cells
    join (select name, count(*) as stored from cells group by name) sizes using (name)
    where was <> offered
    group by name, offered, stored having count(distinct was) >= 3 and count(*) >= stored * 0.75);

-- name: empty_columns
-- Those that have no value in any stored row of the chunk, such as the ones that an upgrade has added.
with offered as (select * from json_populate_recordset(null::nfl.{part}, $1::json -> '{part}'))
select array(
    select jsonb_object_keys(to_jsonb(null_row)) from json_populate_record(null::nfl.{part}, '{{}}') null_row
    except
    select jsonb_object_keys(jsonb_strip_nulls(to_jsonb(stored))) from nfl.{part} stored join offered using ({key}));

-- name: write
-- Stored rows are changed only if $2.
insert into nfl.{part} as stored select * from json_populate_recordset(null::nfl.{part}, $1::json -> '{part}')
on conflict ({key}) do update set ({columns}) = row({offered})
where $2 and row({stored}) is distinct from row({offered});
