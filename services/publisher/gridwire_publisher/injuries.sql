-- name: head
select to_json(report) from (
    select * from nfl.injury_heads join nfl.injury_reports using (season, week, team, revision)
    where (season, week, team) = ($1, $2, $3)
) report;

-- name: game_id
select min(game_id) from nfl.games
where season = $1 and week = $2 and $3 in (away_team, home_team) and superseded_by is null and nfl.is_stable(source);

-- name: append
insert into nfl.injury_reports select * from jsonb_populate_record(null::nfl.injury_reports, $1);

-- name: move_head
insert into nfl.injury_heads values ($1, $2, $3, $4, $5, $6)
on conflict (season, week, team) do update set (revision, game_id, version) = ($4, $5, $6);

-- name: unlinked
select season, week, team from nfl.injury_heads h
where season = $1 and game_id is distinct from (
    select min(g.game_id) from nfl.games g
    where (g.season, g.week) = (h.season, h.week) and h.team in (away_team, home_team)
        and superseded_by is null and nfl.is_stable(source));

-- name: stored
select season, week, team from nfl.injury_heads where season = $1;

-- name: keep_dates
update nfl.injury_heads set dates_modified = case when $5 then dates_modified || $4 else $4 || dates_modified end
where (season, week, team) = ($1, $2, $3)
    and dates_modified <> case when $5 then dates_modified || $4::jsonb else $4 || dates_modified end
returning true;
