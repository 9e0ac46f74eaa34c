-- Leagues beside the NFL. Each has three schemas of its own, NAME, NAME_ledger and NAME_health, with the tables of nfl,
-- ledger and health under the same names. So one query serves every league, and no row of one is among another's.
-- In the scripts below, @ stands for the league's name. The empty search path makes a view's text name every schema.

create procedure ledger.add_league(league text, provider text, terms text)
language plpgsql set search_path = pg_catalog as $add$
declare
    name text;
begin
    insert into nfl.sources values (provider, provider, terms);
    execute replace('create schema @; create schema @_ledger; create schema @_health', '@', league);
    foreach name in array array[
        'ledger.marks', 'ledger.mark_resets', 'ledger.runs', 'ledger.run_units', 'ledger.openings', 'ledger.units',
        'ledger.holds', 'ledger.attestations', 'ledger.live_marks', 'ledger.live_outcomes', 'ledger.live_finals',
        'ledger.spent_revisions', 'ledger.spent_versions', 'ledger.moments', 'health.observations', 'health.sightings',
        'health.verdicts', 'health.expected_games', 'health.controller', 'health.lanes', 'health.table_lanes',
        'health.notices', 'health.repairs', 'health.topic_alarms', 'health.resends', 'health.verdict_withdrawals'
    ] loop
        execute format('create table %s_%s (like %s including all)', league, name, name);
    end loop;

    execute replace($script$
        create table @.games (
            game_id text collate "C" primary key,
            source text not null,
            extras jsonb not null default '{}',
            espn_id text,
            season smallint not null,
            game_type text not null,
            gameday date not null,
            kickoff timestamptz,
            game_number smallint not null,
            neutral_site boolean not null,
            stadium text,
            away_team text not null,
            home_team text not null,
            away_name text,
            home_name text,
            status text not null check (status in ('scheduled', 'postponed', 'canceled', 'final')),
            away_score smallint,
            home_score smallint,
            away_periods smallint[] not null,
            home_periods smallint[] not null,
            overtime boolean,
            as_of timestamptz not null,
            release_id text,
            version bigint not null,
            revision integer not null,
            settled boolean not null,
            failed_checks text[] not null,
            simulated boolean not null,
            publication_id uuid,
            week smallint check (week is null),
            superseded_by text collate "C",
            constraint scores_only_when_final
                check (num_nonnulls(away_score, home_score) = case status when 'final' then 2 else 0 end),
            constraint finals_are_published
                check ((status = 'final') = (revision > 0) and (status = 'final') = (publication_id is not null)),
            constraint finals_are_official check (status <> 'final' or nfl.is_stable(source) and superseded_by is null)
        );
        comment on column @.games.week is 'Always null. It lets one query serve every league.';
        create index on @.games (gameday);
        create index on @.games (season);
        call nfl.fence('@.games');

        create table @.situations (
            game_id text collate "C" primary key references @.games,
            source text not null check (not nfl.is_stable(source)),
            extras jsonb not null,
            status text not null check (status in ('in_progress', 'halftime', 'delayed', 'final', 'unknown')),
            status_token text not null,
            away_score smallint,
            home_score smallint,
            away_periods smallint[] not null,
            home_periods smallint[] not null,
            overtime boolean,
            as_of timestamptz not null,
            fresh_until timestamptz not null,
            version bigint not null
        );
        call nfl.fence('@.situations');

        create table @.corrections (like nfl.corrections including all);
        call ledger.append_only('@.corrections');
        call ledger.append_only('@_ledger.mark_resets');
        call ledger.append_only('@_ledger.attestations');
        call ledger.append_only('@_health.verdicts');

        alter table @_ledger.run_units add foreign key (run_id) references @_ledger.runs on delete cascade;
        alter table @_health.sightings alter week drop not null,
            add foreign key (observation_id) references @_health.observations;
        alter table @_health.verdicts add foreign key (game_id, previous_position, supersedes)
            references @_health.verdicts (game_id, position, verdict_id);
        alter table @_health.expected_games alter week drop not null,
            add foreign key (verdict_id) references @_health.verdicts;
        insert into @_health.controller default values;

        create view @_ledger.attested as select position, game_id, kind, body from @_ledger.attestations;
        create view @_ledger.holds_in_force as
        select h.game_id, a.body from @_ledger.holds h join @_ledger.attestations a using (attestation_id);
        create view @_ledger.witnessed_scores as select * from @_ledger.live_finals;
        create view @_ledger.result_mappings as
        select g.game_id, g.season, u.mapping_version
        from @.games g join @_ledger.units u on (u.lane, u.unit) = ('games', g.game_id) where g.status = 'final';
    $script$, '@', league);

    -- These mean the same in every league, so they are the NFL's own definitions.
    foreach name in array array['ledger.open_runs', 'ledger.receipts', 'ledger.withdrawals', 'health.current_verdicts'] loop
        execute format('create view %s_%s as %s', league, name,
            regexp_replace(pg_get_viewdef(name::regclass), '\m(ledger|health)\.', league || '_\1.', 'g'));
    end loop;
end $add$;
revoke all on procedure ledger.add_league from public;

-- Once a league's parts have their tables. Each row of `parts` has a part's name, its table and what orders its rows.
create procedure ledger.open_league(league text, parts text[]) language plpgsql set search_path = pg_catalog as $open$
declare
    part text[];
    digests text := '';
begin
    foreach part slice 1 in array parts loop
        call nfl.fence(format('%I.%I', league, part[2])::regclass);
        digests := digests || format(
            ', %L, (select nfl.text_digest(string_agg(nfl.row_text(r), e''\n'' order by r.%I)) from %I.%I r '
            'where r.game_id = id and nfl.is_stable(r.source))', part[1], part[3], league, part[2]);
    end loop;
    execute replace(replace($script$
        create function @.game_digests(id text) returns jsonb language plpgsql stable set extra_float_digits = 1 as $$
        begin
            return jsonb_strip_nulls(jsonb_build_object('result', (
                select nfl.text_digest(row(away_team, home_team, away_score, home_score, away_periods, home_periods,
                    overtime, revision, failed_checks)::text)
                from @.games where game_id = id and status = 'final') PARTS));
        end $$;
    $script$, '@', league), 'PARTS', digests);

    -- A copy can change its day, its number and its sides. It still has the figures of the game that it repeats.
    -- Pairs of results, in the seasons of the given games, of two teams that scored alike in every period and have
    -- a team line in common.
    execute replace($script$
        create function @_ledger.repeated_results(ids text[]) returns table (game_id text, other text, lines bigint)
        language sql stable begin atomic
            with sides as materialized (
                select g.season, g.game_id, side.team, (side.opponent, side.scored, side.allowed)::text as course
                from @.games g, lateral (values
                    (away_team, home_team, away_score || away_periods, home_score || home_periods),
                    (home_team, away_team, home_score || home_periods, away_score || away_periods)
                ) side (team, opponent, scored, allowed)
                where g.status = 'final' and g.season in (select season from @.games where game_id = any(ids))
            )
            select one.game_id, other.game_id, count(*)
            from sides one join sides other using (season, team, course)
            where one.game_id <> other.game_id and exists (
                select from @.team_game_stats ours, @.team_game_stats theirs
                where (ours.game_id, ours.team, theirs.game_id, theirs.team) = (one.game_id, one.team, other.game_id, other.team)
                    and to_jsonb(ours) - '{game_id,extras}'::text[] = to_jsonb(theirs) - '{game_id,extras}'::text[])
            group by 1, 2;
        end;
        grant execute on function @_ledger.repeated_results to gridwire_publisher, gridwire_health;
    $script$, '@', league);

    -- A game's state follows the NFL's rule. Its team lines stand for its box score.
    execute format('create view %s_health.game_states with (security_invoker) as %s', league,
        replace(replace(replace(replace(replace(pg_get_viewdef('health.game_states'::regclass),
            'has moved to another week', 'is known by another id'),
            'nfl.games', league || '.games'), 'nfl.player_game_stats', league || '.team_game_stats'),
            'health.expected_games', league || '_health.expected_games'), 'health.controller', league || '_health.controller'));

    execute replace($script$
        grant usage on schema @ to gridwire_publisher, gridwire_health, gridwire_reader;
        grant select on all tables in schema @ to gridwire_publisher, gridwire_health, gridwire_reader;
        grant insert on @.corrections to gridwire_publisher;

        grant usage on schema @_ledger to gridwire_publisher, gridwire_health;
        grant select on all tables in schema @_ledger to gridwire_publisher, gridwire_health;
        grant insert on @_ledger.attestations to gridwire_publisher;
        grant insert, update, delete
            on @_ledger.marks, @_ledger.runs, @_ledger.run_units, @_ledger.openings, @_ledger.units, @_ledger.holds,
                @_ledger.live_marks, @_ledger.live_outcomes, @_ledger.live_finals, @_ledger.moments
            to gridwire_publisher;

        grant usage on schema @_health to gridwire_health, gridwire_reader;
        grant select on all tables in schema @_health to gridwire_health;
        grant insert on @_health.verdicts to gridwire_health;
        grant update on @_health.controller to gridwire_health;
        grant insert, update, delete
            on @_health.observations, @_health.sightings, @_health.expected_games, @_health.lanes, @_health.notices,
                @_health.repairs, @_health.topic_alarms, @_health.resends
            to gridwire_health;
        grant select on @_health.game_states, @_health.expected_games to gridwire_reader;
        grant select (swept_at, valid_until) on @_health.controller to gridwire_reader;
        grant select (lane, state, alarm, since) on @_health.lanes, @_health.table_lanes to gridwire_reader;
    $script$, '@', league);
end $open$;
revoke all on procedure ledger.open_league from public;
