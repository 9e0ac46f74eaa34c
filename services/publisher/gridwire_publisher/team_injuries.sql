-- name: newest
select to_json(r) from nfl.injury_reports r where team = $1 order by revision desc limit 1;

-- name: append
insert into nfl.injury_reports select * from jsonb_populate_record(null::nfl.injury_reports, $1);

-- name: outdated
select exists (select from ledger.marks where lane = $1 and updated_at > $2);
