-- name: progress
-- The last week that counts, the games that have kicked off and do not count yet, and all that do not count.
select max(week) filter (where status = 'final' and asked),
    count(*) filter (where status = 'scheduled' and asked and kickoff < now()),
    count(*) filter (where status <> 'canceled' and not (status = 'final' and asked))
from nfl.games, lateral (select week <= $2 or $2 is null as asked) wanted
where season = $1 and game_type = 'REG' and superseded_by is null;
