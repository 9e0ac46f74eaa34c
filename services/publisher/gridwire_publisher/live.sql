-- name: mark
select observed_at from ledger.live_marks where matchup = $1;

-- name: move_mark
insert into ledger.live_marks values ($1, $2) on conflict (matchup) do update set observed_at = $2;

-- name: confirm
-- Only the very snapshot that was confirmed becomes fresher.
update nfl.situations s set fresh_until = $2
from nfl.games g, ledger.live_marks mark
where g.game_id = s.game_id and (mark.matchup, mark.observed_at) = ($3, $1) and s.fresh_until < $2
    and $3 in (g.game_id, concat_ws('_', g.season, g.game_type, g.away_team, g.home_team));

-- name: note_outcome
insert into ledger.live_outcomes values ($1, $2, $3);

-- name: has_receipt
select true from ledger.runs where run_id = $1;

-- name: take_outcomes
delete from ledger.live_outcomes returning *;
