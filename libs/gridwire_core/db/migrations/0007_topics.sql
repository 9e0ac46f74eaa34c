-- What health's audit of the topics remembers.

-- What is wrong with each topic now. A row lasts as long as its alarm.
create table health.topic_alarms (
    topic text not null,
    kind text not null,
    detail text not null,
    since timestamptz not null default now(),
    primary key (topic, kind)
);

-- The last day's resends, which bound how often one key is sent again.
create table health.resends (
    topic text not null,
    key text not null,
    resent_at timestamptz not null default now()
);

-- Verdicts that take back one from a lost history, for a game whose chain this database has not begun.
create table health.verdict_withdrawals (
    game_id text collate "C" primary key,
    verdict_id uuid not null,
    supersedes uuid not null,
    decided_at timestamptz not null
);

create view health.current_verdicts with (security_invoker) as
select v.game_id, verdict_id, v.supersedes, v.revision, v.state, v.reason, v.decided_at
from health.expected_games join health.verdicts v using (verdict_id)
union all
select game_id, verdict_id, supersedes, 0, 'pending', 'The game has not been verified since a restore.', decided_at
from health.verdict_withdrawals where game_id not in (select game_id from health.expected_games);
comment on view health.current_verdicts is 'What the verdicts topic should hold.';

grant select, insert, update, delete on health.topic_alarms, health.resends to gridwire_health;
grant select on health.verdict_withdrawals, health.current_verdicts to gridwire_health;

-- Health may send a recorded game again, and has no right to record one. Even an insert that does nothing needs that.
create or replace function nfl.record_game_version() returns trigger language plpgsql as $$
declare
    announced constant bigint := new.summary ->> 'version';
begin
    if not exists (select from nfl.game_versions where game_id = new.key and version = announced) then
        insert into nfl.game_versions (game_id, version, revision, event)
        values (new.key, announced, (new.summary ->> 'revision')::integer, new.value)
        on conflict do nothing;
    end if;
    return null;
end $$;
