-- name: lost_columns
-- Those that have values in the stored rows, and none in the whole chunk that is offered.
with offered as (select * from json_populate_recordset(null::nfl.{part}, $1::json -> '{part}'))
select array(
    select jsonb_object_keys(jsonb_strip_nulls(to_jsonb(stored))) from nfl.{part} stored join offered using ({key})
    except
    select jsonb_object_keys(jsonb_strip_nulls(to_jsonb(offered))) from offered
    where exists (select from nfl.{part} stored join offered using ({key})));

-- name: write
-- Stored rows are changed only if $2.
insert into nfl.{part} as stored select * from json_populate_recordset(null::nfl.{part}, $1::json -> '{part}')
on conflict ({key}) do update set ({columns}) = row({offered})
where $2 and row({stored}) is distinct from row({offered});
