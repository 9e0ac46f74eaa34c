-- What had been recorded by a given time. Each history is cut at its first later entry, and not filtered by time, so a
-- clock that was set back cannot date a correction before what it corrects. A null time knows nothing.

create function nfl.game_versions_known_at(moment timestamptz) returns setof nfl.game_versions language sql stable as $$
    select * from nfl.game_versions v
    where moment is not null and not exists (
        select from nfl.game_versions later
        where later.game_id = v.game_id and later.version <= v.version and later.recorded_at > moment)
$$;
comment on function nfl.game_versions_known_at is 'Every version by then. A game''s highest is the game as it stood.';

create function nfl.lines_known_at(moment timestamptz) returns setof nfl.lines language sql stable as $$
    select * from nfl.lines l
    where moment is not null and not exists (
        select from nfl.lines later
        where (later.matchup, later.provider) = (l.matchup, l.provider)
            and later.id <= l.id and later.first_seen_at > moment)
$$;

create function nfl.injury_reports_known_at(moment timestamptz) returns setof nfl.injury_reports language sql stable as $$
    select * from nfl.injury_reports r
    where moment is not null and not exists (
        select from nfl.injury_reports later
        where (later.season, later.week, later.team) = (r.season, r.week, r.team)
            and later.revision <= r.revision and later.first_seen_at > moment)
$$;

-- A game is named only if it was known, or a playoff week would show who got there.
create function nfl.injury_heads_known_at(moment timestamptz)
returns table (season smallint, week smallint, team text, revision integer, game_id text) language sql stable as $$
    select season, week, team, newest.revision,
        (select game_id from nfl.game_versions_known_at(moment) v where v.game_id = h.game_id limit 1)
    from nfl.injury_heads h, lateral (
        select revision from nfl.injury_reports_known_at(moment) r
        where (r.season, r.week, r.team) = (h.season, h.week, h.team) order by revision desc limit 1) newest
$$;

create function nfl.injuries_known_at(moment timestamptz) returns setof nfl.injuries language sql stable as $$
    select r.season, r.week, r.team, h.game_id, player_id, name, position, report_status, report_primary_injury,
        report_secondary_injury, practice_status, practice_primary_injury, practice_secondary_injury, r.revision,
        r.first_seen_at
    from nfl.injury_heads_known_at(moment) h join nfl.injury_reports r using (season, week, team, revision),
        jsonb_populate_recordset(null::nfl.injuries, r.players)
$$;

-- The public side of every verdict. The rest of one can name a provider.
create view health.past_states with (security_invoker) as
select game_id, position, revision, state, reason, decided_at from health.verdicts;

create function health.states_known_at(moment timestamptz) returns setof health.past_states language sql stable as $$
    select * from health.past_states s
    where moment is not null and not exists (
        select from health.past_states later
        where later.game_id = s.game_id and later.position <= s.position and later.decided_at > moment)
$$;

grant select (game_id, position, revision, state, reason, decided_at) on health.verdicts to gridwire_reader;
grant select on health.past_states to gridwire_health, gridwire_reader;
