-- name: latest_season
select nfl.season_or_latest(null);

-- name: results
-- Lines are written only with their game's row, under a new publication. A restore rewrites the row, and so its xmin.
select string_agg(concat_ws(' ', publication_id, xmin), ' ' order by game_id)
from nfl.games where season = $1 and status = 'final';

-- name: snaps
-- All that `games_played` rests on, besides the results.
select concat_ws(' ', count(*), sum(extract(epoch from recorded_at)),
    (select matched_at from nfl.snap_matchings where season = $1))
from nfl.table_coverage where relation in ('snap_counts', 'rosters') and season = $1;

-- name: doubts
select team, game_id from health.incomplete_games where season = $1 and $2 in (season_type, 'ALL') order by 1, 2;

-- name: totals
select * from nfl.player_{view}_totals where season = $1 and season_type = $2 order by player_id;
