-- name: bounds
select position, greatest(position, (select max(position) from relay.outbox)) from relay.horizon;

-- name: events
-- Of the topics $2, and about one of the teams $4, the games $5 and the players $6, where those are given.
select position, topic, json_build_object(
    'cursor', position::text, 'topic', topic, 'key', key, 'type', headers ->> 'ce_type', 'id', headers ->> 'ce_id',
    'time', headers ->> 'ce_time', 'data', summary), teams, game_id, players
from relay.outbox, substr(topic, {role_at}) as role, lateral (
    select
        case when role = 'injuries' or (role like 'moments%' and summary ->> 'team' is not null)
            then array[summary ->> 'team'] else {teams} end as teams,
        case when role = 'injuries' then summary ->> 'game_id' else key end as game_id,
        array(select {player} from jsonb_path_query(summary::jsonb, path) as found where path is not null) as players
    from cast(case
        when role like 'moments%' then '$.player_ids[*]'
        when role = 'injuries' then '$.changes[*].player_id'
        when role = 'corrections' then '$.changes[*] ? ({lines}).key' end as jsonpath) as path
) about
where position > $1 and topic = any($2::text[])
    and ($4::text[] is null or teams && $4) and ($5::text[] is null or game_id = any($5))
    and ($6::text[] is null or players && $6)
order by position limit $3;

-- name: teams_in_key
(string_to_array(key, '_'))[3:4]

-- name: teams_of_game
coalesce(
    (select array[away_team, home_team] from nfl.games g where g.game_id = key),
    (select array[away_team, home_team] from health.expected_games e where e.game_id = key), '{}')

-- name: player
found #>> '{}'

-- name: player_of_line
-- A line's key may have its team before the player's id.
split_part(found #>> '{}', '-', -1)
