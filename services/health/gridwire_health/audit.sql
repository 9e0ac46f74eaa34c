-- name: games
select game_id, version from nfl.games where nfl.is_stable(source);

-- name: reports
select season, week, team, version from nfl.injury_heads;

-- name: verdicts
select * from health.current_verdicts;

-- name: lanes
select * from health.lanes;

-- name: unsent
select distinct key from relay.outbox where sent_at is null and topic = $1;

-- name: unknown_verdicts
select cited from unnest($1::uuid[]) cited
where not exists (select from health.verdicts where verdict_id = cited)
    and not exists (select from health.verdict_withdrawals where verdict_id = cited);

-- name: alarms
select topic, kind, detail from health.topic_alarms order by topic, kind;

-- name: raise_alarm
insert into health.topic_alarms (topic, kind, detail) values ($1, $2, $3)
on conflict (topic, kind) do update set detail = $3;

-- name: clear_alarm
delete from health.topic_alarms where (topic, kind) = ($1, $2);

-- name: add_notices
insert into health.notices (text) select unnest($1::text[]);

-- name: forget_old_resends
delete from health.resends where resent_at < now() - interval '1 day';

-- name: resends
select key, count(*) from health.resends where topic = $1 group by key;

-- name: count_resend
insert into health.resends (topic, key) values ($1, $2);
