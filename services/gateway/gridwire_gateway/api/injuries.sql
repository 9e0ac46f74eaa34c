-- name: reports
select to_json(report) from (
    select season, week, team, c.game_id, coverage, revision, r.first_seen_at,
        case when r.players is not null then array(
            select entry || jsonb_build_object('date_modified', h.dates_modified -> (entry ->> 'player_id'))
            from jsonb_array_elements(r.players) entry) end as players,
        (select json_agg(step order by step.revision) from (
            select revision, first_seen_at, changes from nfl.injury_reports every
            where $4 and (every.season, every.week, every.team) = (c.season, c.week, c.team)) step) as history
    from nfl.injury_coverage c left join nfl.injury_reports r using (season, week, team, revision)
        left join nfl.injury_heads h using (season, week, team, revision)
    where (season = $1 or $1 is null) and (week = $2 or $2 is null) and (team = any($3::text[]) or $3 is null)
        and (season, week, team collate "C") > ($5::integer, $6::integer, $7)
    order by season, week, team collate "C" limit $8
) report;

-- name: reports_known_at
-- Only reports are listed, since today's schedule would show who reached a playoff week.
select to_json(report) from (
    select season, week, team, game_id, 'reported' as coverage, revision, first_seen_at, players,
        (select json_agg(step order by step.revision) from (
            select revision, first_seen_at, changes from nfl.injury_reports_known_at($9) every
            where $4 and (every.season, every.week, every.team) = (r.season, r.week, r.team)) step) as history
    from nfl.injury_heads_known_at($9) join nfl.injury_reports r using (season, week, team, revision)
    where (season = $1 or $1 is null) and (week = $2 or $2 is null) and (team = any($3::text[]) or $3 is null)
        and (season, week, team collate "C") > ($5::integer, $6::integer, $7)
    order by season, week, team collate "C" limit $8
) report;
