-- name: append
-- Unless it repeats the provider's newest line, or was seen before it. A line dated in the future outranks none.
insert into nfl.lines (
    game_id, matchup, provider, book, spread_line, total_line, away_moneyline, home_moneyline, first_seen_at)
select $1, $2, $3, $4, $5, $6, $7, $8, $9
where not exists (
    select from (select * from nfl.lines where matchup = $2 and provider = $3 order by id desc limit 1) newest
    where first_seen_at > $9 and first_seen_at <= now() + interval '5 minutes'
        or (book, spread_line, total_line, away_moneyline, home_moneyline)
            is not distinct from ($4::text, $5::double precision, $6::double precision, $7::integer, $8::integer));
