-- name: page
select place, to_json(listed) from (
    select * from ({rows}) chosen where place collate "C" > $1 order by place collate "C" limit $2
) listed
order by place collate "C";
