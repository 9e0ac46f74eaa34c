-- name: keep
insert into health.observations (observation_id, provider, season, week, games)
values ($1, $2, $3, $4, $5::jsonb -> 'games')
on conflict (observation_id) do update set last_seen_at = now();

-- name: sight
-- An undated or older observation ($2) adds games and changes none. One dated after $3 came from a wrong clock, and
-- outranks nothing. A row without a score does not unsay the last score, which may be all that shows a dispute.
insert into health.sightings as s (provider, game_id, season, week, body, listed, as_of, observation_id)
select distinct on (game ->> 'game_id')
    o.provider, game ->> 'game_id', (game ->> 'season')::smallint, (game ->> 'week')::smallint,
    game || coalesce(said.score, '{}'), true, $2::timestamptz, $1
from health.observations o cross join jsonb_array_elements(games) game left join lateral (
    select jsonb_strip_nulls(jsonb_build_object(
        'away_score', body -> 'away_score', 'home_score', body -> 'home_score', 'contested', body -> 'contested'))
    from health.sightings
    where (provider, game_id) = (o.provider, game ->> 'game_id') and game ->> 'status' <> 'final'
) said (score) on true
where observation_id = $1
on conflict (provider, game_id) do update set
    (body, listed, as_of) = (excluded.body, true, excluded.as_of),
    observation_id = case when s.listed and s.body = excluded.body then s.observation_id else $1 end
where excluded.as_of > coalesce(s.as_of, '-infinity') or excluded.as_of is not null and s.as_of > $3;

-- name: unlist
update health.sightings s set (listed, as_of, observation_id) = (false, $5, $1)
where provider = $2 and season = $3 and (week = $4 or $4 is null) and listed and coalesce(as_of, '-infinity') < $5;
