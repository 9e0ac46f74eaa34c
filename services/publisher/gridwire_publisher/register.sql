-- name: lost_columns
-- Those that have values in the stored rows, and none in the whole chunk that is offered.
with offered as (select * from json_populate_recordset(null::nfl.{part}, $1::json -> '{part}'))
select array(
    select jsonb_object_keys(jsonb_strip_nulls(to_jsonb(stored))) from nfl.{part} stored join offered using ({key})
    except
    select jsonb_object_keys(jsonb_strip_nulls(to_jsonb(offered))) from offered
    where exists (select from nfl.{part} stored join offered using ({key})));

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
