-- name: doubtful
select to_json(doubt) from (
    select game_id, st.season, st.week, st.game_type, coalesce(g.gameday, e.gameday) as gameday, st.away_team,
        st.home_team, st.reason, (g.status = 'final') is true as is_official,
        coalesce(g.failed_checks, '{}') as failed_checks,
        exists (select from nfl.player_game_stats s where s.game_id = st.game_id) as has_lines
    from health.game_states st left join nfl.games g using (game_id) left join health.expected_games e using (game_id)
    where st.state = 'incomplete' and (st.season = $1 or $1 is null)
    order by st.season desc, st.week desc, game_id
) doubt;

-- name: stalled
select max(as_of) from nfl.games
where season = $1 and superseded_by is null and exists (select from health.lanes where lane = 'games' and alarm)
having bool_or(not settled and status <> 'canceled');
