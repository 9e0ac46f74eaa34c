-- name: bounds
select position, greatest(position, (select max(position) from relay.outbox)) from relay.horizon;

-- name: events
-- Of the topics $2, and about one of the teams $4, the games $5 and the players $6, where those are given.
select position, topic, json_build_object(
    'cursor', position::text, 'topic', topic, 'key', key, 'type', headers ->> 'ce_type', 'id', headers ->> 'ce_id',
    'time', headers ->> 'ce_time', 'data', summary), teams, game_id, players
from relay.outbox, lateral (
    select
        case when topic = 'injuries' or (topic like 'moments%' and summary ->> 'team' is not null)
            then array[summary ->> 'team'] else (string_to_array(key, '_'))[3:4] end as teams,
        case when topic = 'injuries' then summary ->> 'game_id' else key end as game_id,
        array(select jsonb_path_query(summary::jsonb, path) #>> '{}' where path is not null) as players
    from cast(case
        when topic like 'moments%' then '$.player_ids[*]'
        when topic = 'injuries' then '$.changes[*].player_id'
        when topic = 'corrections' then '$.changes[*] ? (@.part == "players").key' end as jsonpath) as path
) about
where position > $1 and topic = any($2::text[])
    and ($4::text[] is null or teams && $4) and ($5::text[] is null or game_id = any($5))
    and ($6::text[] is null or players && $6)
order by position limit $3;
