-- name: stored
select to_json(p) from ledger.packed_units p where (relation, season, scope) = ($1, $2, $3);

-- name: as_json
select json_agg(stored) from {table} stored where {scope};

-- name: delete
delete from {table} where {scope};

-- name: count
select count(*) from {table} where {scope};

-- name: trim
delete from {table} where {scope} and {key} <> all({last}::integer[]);

-- name: keep_columns
-- Keys are compared as text, since parts of one may be null.
update {table} set ({columns}) = row({values})
from (select row({key})::text as old_key, old_row from json_populate_recordset(null::{table}, {last}) old_row) earlier
where {scope} and row({key})::text = old_key;

-- name: keep_rows
insert into {table} ({columns})
select {columns} from json_populate_recordset(null::{table}, {last})
where row({key})::text not in (select row({key})::text from {table} where {scope});

-- name: note
insert into ledger.packed_units
select relation, season, scope, sha256, is_short, (select count(*) from {table} where {scope}), most_rows, filled,
    uniform, release_id
from json_populate_record(null::ledger.packed_units, {last})
on conflict (relation, season, scope) do update
set (sha256, is_short, rows, most_rows, filled, uniform, release_id, recorded_at) = (
    excluded.sha256, excluded.is_short, excluded.rows, excluded.most_rows, excluded.filled, excluded.uniform,
    excluded.release_id, excluded.recorded_at);
