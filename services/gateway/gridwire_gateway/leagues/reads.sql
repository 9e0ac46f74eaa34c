-- name: corrections
select to_json(c) from nfl.corrections c where game_id = $1 and revision > $2 order by revision limit $3;

-- name: injuries
select to_json(list) from (
    select team, revision, first_seen_at, players,
        (select json_agg(step order by step.revision) from (
            select revision, first_seen_at, changes from nfl.injury_reports every
            where $2 and every.team = newest.team) step) as history
    from (select team, max(revision) as revision from nfl.injury_reports group by team) newest
    join nfl.injury_reports using (team, revision)
    where (team = $1 or $1 is null) and team collate "C" > $3
    order by team collate "C" limit $4
) list;

-- name: standings
-- Ranked by the exact share, since a view may round its own.
with doubts as materialized (
    select game_id, away_team, home_team from health.game_states
    where season = $1 and game_type = 'REG' and state = 'incomplete'
)
select *, rank() over (order by wins::numeric / nullif(wins + losses, 0) desc nulls last) as rank,
    array(select game_id from doubts where team in (away_team, home_team) order by game_id) as incomplete_games
from nfl.standings where season = $1
order by rank, team collate "C";

-- name: season
select exists (select from nfl.games where season = $1);

-- name: team
select exists (select from nfl.games where $1 in (away_team, home_team));

-- name: player
select exists (select from nfl.{lines} where player_id = $1);
