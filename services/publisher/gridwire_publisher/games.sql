-- name: add_correction
insert into nfl.corrections select * from jsonb_populate_record(null::nfl.corrections, $1);
