-- Evidence that outlives the live rows, and the views through which health reads what the publisher knows.

-- ESPN's newest final score for each game. It stands until ESPN gives another.
create table ledger.live_finals (
    game_id text collate "C" primary key,
    away_score smallint not null,
    home_score smallint not null,
    overtime boolean,
    observed_at timestamptz not null
);

insert into ledger.live_finals
select game_id, away_score, home_score, overtime, as_of from nfl.situations
where status = 'final' and away_score is not null and home_score is not null;

-- A dispute that ran out after seven days left ESPN's score in its handover alone. One that was reviewed is closed.
insert into ledger.live_finals
select game_id, score[1]::smallint, score[2]::smallint, null, (body ->> 'attested_at')::timestamptz
from ledger.attestations handover, regexp_match(body ->> 'failed_checks', 'the live final was (\d+)-(\d+)') score
where kind = 'handover' and score is not null and not exists (
    select from ledger.attestations review
    where review.game_id = handover.game_id and review.kind = 'review' and review.position > handover.position)
on conflict do nothing;

-- A final was taken to be fresh for good, and those that are stored stay so.
update nfl.situations set fresh_until = 'infinity' where status = 'final';

-- Revision numbers that consumers have seen and that this database has no record of, as after a restore.
create table ledger.spent_revisions (
    game_id text collate "C" primary key,
    revision integer not null
);

-- Ids that an operator has withdrawn, unless a later withdrawal was in their favour.
create view ledger.withdrawals as
select game_id, (body ->> 'rival') collate "C" as superseded_by
from ledger.attestations withdrawal
where kind = 'review' and body ->> 'rival' is not null and not exists (
    select from ledger.attestations later
    where later.kind = 'review' and later.position > withdrawal.position
        and withdrawal.game_id in (later.game_id, later.body ->> 'rival') and later.body ->> 'rival' is not null);
create index on ledger.attestations (game_id) where kind = 'review';

-- The mapping that each stored result was last read with.
create view ledger.result_mappings as
select g.game_id, g.season, u.mapping_version
from nfl.games g join ledger.units u on (u.lane, u.unit) = ('games', g.game_id)
where g.status = 'final';

grant select on ledger.live_finals, ledger.spent_revisions, ledger.withdrawals, ledger.result_mappings
    to gridwire_publisher, gridwire_health;
grant insert, update, delete on ledger.live_finals to gridwire_publisher;

-- A game has one state, even where its row and the schedule disagree about its teams.
create or replace view health.game_states with (security_invoker) as
select game_id, season, week, game_type, away_team, home_team, superseded_by, revision,
    case finding when 'verified' then 'available'
        when 'moved' then 'pending' when 'called_off' then 'pending' when 'unverified' then 'pending'
        when 'not_due' then 'pending' else 'incomplete' end as state,
    case finding
        when 'verified' then null
        when 'moved' then case when substr(superseded_by, 6, 2) = substr(game_id, 6, 2)
            then 'The game is known by another id.' else 'The game has moved to another week.' end
        when 'called_off' then 'The game has been postponed or canceled.'
        when 'unverified' then 'The official result has not been verified yet.'
        when 'not_due' then 'The official result is not due yet.'
        when 'judged' then verdict_reason
        when 'rows_gone' then 'Part of the official record is missing.'
        when 'failed_checks' then 'The official record is incomplete or does not add up.'
        when 'overdue' then 'The official result is overdue.'
    end as reason
from (
    select known.*, coalesce(g.game_type, e.game_type) as game_type, coalesce(g.revision, 0) as revision,
        coalesce(g.superseded_by, e.superseded_by) as superseded_by, e.reason as verdict_reason,
        case
            when coalesce(g.superseded_by, e.superseded_by) is not null then 'moved'
            when e.state = 'incomplete' and e.publication_id is not distinct from g.publication_id then 'judged'
            when e.publication_id is not null and g.publication_id is null then 'rows_gone'
            when g.status = 'final' and not exists (
                select from nfl.player_game_stats s where s.game_id = g.game_id and nfl.is_stable(s.source)
            ) then 'rows_gone'
            when e.state = 'available' and e.publication_id = g.publication_id then
                case when (select statement_timestamp() between swept_at and valid_until from health.controller)
                    then 'verified' else 'unverified' end
            when g.failed_checks <> '{}' then 'failed_checks'
            when g.status = 'final' then 'unverified'
            when g.status in ('postponed', 'canceled') or e.game_id is not null and e.due_at is null then 'called_off'
            when statement_timestamp() > coalesce(e.due_at, coalesce(g.kickoff, g.gameday + 1) + interval '36 hours')
                then 'overdue'
            else 'not_due'
        end as finding
    from (
        select game_id, season, week, away_team, home_team from nfl.games
        union all
        select game_id, season, week, away_team, home_team from health.expected_games expected
        where not exists (select from nfl.games stored where stored.game_id = expected.game_id)
    ) known
    left join nfl.games g using (game_id)
    left join health.expected_games e using (game_id)
) games;
