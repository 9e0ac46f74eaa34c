-- Every stable game, as it was announced. `gridwire migrate` begins it with the games that are already stored.

create table nfl.game_versions (
    game_id text collate "C" not null,
    version bigint not null,
    revision integer not null,
    recorded_at timestamptz not null default clock_timestamp(),
    event bytea not null,
    primary key (game_id, version)
);
comment on column nfl.game_versions.event is 'The event''s JSON. Read it with convert_from(event, ''UTF8'')::jsonb.';
call ledger.append_only('nfl.game_versions');

do $$
begin
    alter table nfl.game_versions alter event set compression lz4;
exception when feature_not_supported then
    null;
end $$;

-- A trigger, so that no writer can announce a game without recording it, an older publisher included. The value is
-- copied as the outbox has compressed it. An event that is sent again is already here.
create function nfl.record_game_version() returns trigger language plpgsql as $$
begin
    insert into nfl.game_versions (game_id, version, revision, event)
    values (new.key, (new.summary ->> 'version')::bigint, (new.summary ->> 'revision')::integer, new.value)
    on conflict do nothing;
    return null;
end $$;

create trigger record_game_version after insert on relay.outbox
for each row when (new.topic = 'games') execute function nfl.record_game_version();

grant select on nfl.game_versions to gridwire_publisher, gridwire_health, gridwire_reader;
grant insert on nfl.game_versions to gridwire_publisher;
