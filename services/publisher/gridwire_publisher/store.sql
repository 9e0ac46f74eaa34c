-- name: game
select g.*, exists (select from nfl.situations s where s.game_id = g.game_id) as has_situation
from nfl.games g
where (season, game_type, away_team, home_team) = ($1, $2, $3, $4) and superseded_by is null;

-- name: by_id
select * from nfl.games where game_id = $1;

-- name: situation
select * from nfl.situations where game_id = $1;

-- name: write_game
insert into nfl.games (
    game_id, source, extras, espn_id, superseded_by, season, week, game_type, gameday, kickoff, neutral_site, stadium,
    away_team, home_team, status, away_score, home_score, away_periods, home_periods, overtime, spread_line,
    total_line, away_moneyline, home_moneyline, as_of, release_id, version, revision, settled, failed_checks,
    simulated, publication_id)
values (
    $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24,
    $25, $26, $27, $28, $29, $30, $31, $32)
on conflict (game_id) do update set (
    source, extras, espn_id, superseded_by, season, week, game_type, gameday, kickoff, neutral_site, stadium,
    away_team, home_team, status, away_score, home_score, away_periods, home_periods, overtime, spread_line,
    total_line, away_moneyline, home_moneyline, as_of, release_id, version, revision, settled, failed_checks,
    simulated, publication_id
) = (
    $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24,
    $25, $26, $27, $28, $29, $30, $31, $32);

-- name: write_situation
insert into nfl.situations (
    game_id, source, extras, status, status_token, away_score, home_score, away_periods, home_periods, overtime, qtr,
    clock, possession, down, ydstogo, yardline_100, away_timeouts, home_timeouts, last_play, as_of, fresh_until, version)
values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22)
on conflict (game_id) do update set (
    status, status_token, away_score, home_score, away_periods, home_periods, overtime, qtr,
    clock, possession, down, ydstogo, yardline_100, away_timeouts, home_timeouts, last_play, as_of, fresh_until, version
) = ($4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22);

-- name: clear_parts
with teams as (delete from nfl.team_game_stats where game_id = $1),
    players as (delete from nfl.player_game_stats where game_id = $1),
    plays as (delete from nfl.plays where game_id = $1),
    drives as (delete from nfl.drives where game_id = $1)
delete from nfl.situations where game_id = $1;

-- name: remove_rows
with teams as (delete from nfl.team_game_stats where game_id = $1 and team = any($2::text[])),
    players as (delete from nfl.player_game_stats where game_id = $1 and player_id = any($3::text[])),
    plays as (delete from nfl.plays where game_id = $1 and sequence = any($4::smallint[]))
delete from nfl.drives where game_id = $1 and drive = any($5::smallint[]);

-- name: move_live_rows
with teams as (update nfl.team_game_stats set game_id = $2 where game_id = $1),
    players as (update nfl.player_game_stats set game_id = $2 where game_id = $1),
    plays as (update nfl.plays set game_id = $2 where game_id = $1),
    drives as (update nfl.drives set game_id = $2 where game_id = $1)
update nfl.situations set game_id = $2 where game_id = $1;

-- name: supersede
-- Leaves each other id of the matchup as a signpost to $5, with no result of its own.
with forgotten as (
    delete from ledger.units where lane = 'games' and unit <> $5 and unit in (
        select game_id from nfl.games where (season, game_type, away_team, home_team) = ($1, $2, $3, $4))
), released as (
    delete from ledger.holds where game_id <> $5 and game_id in (
        select game_id from nfl.games where (season, game_type, away_team, home_team) = ($1, $2, $3, $4))
)
update nfl.games set
    superseded_by = $5, version = $6, status = 'postponed', away_score = null, home_score = null, away_periods = '{}',
    home_periods = '{}', overtime = null, revision = 0, settled = false, failed_checks = '{}', publication_id = null
where (season, game_type, away_team, home_team) = ($1, $2, $3, $4) and game_id <> $5
returning *;
