-- name: game
-- An id that a game has left behind keeps its attestations, and must have no rows.
select g.*, nfl.game_digests(game_id) = coalesce((
    select body -> 'digests' from ledger.attested a
    where a.game_id = g.game_id and kind = 'publication' and g.superseded_by is null
    order by position desc limit 1), '{}') as is_as_published
from nfl.games g where game_id = $1;

-- name: game_version
select version from nfl.games where game_id = $1;

-- name: report
select to_json(report) from (
    select * from nfl.injury_heads join nfl.injury_reports using (season, week, team, revision)
    where (season, week, team) = ($1, $2, $3)
) report;

-- name: report_version
select version from nfl.injury_heads where (season, week, team) = ($1, $2, $3);
