-- MLB.

call ledger.add_league('mlb', 'statsapi', 'Copyright MLB Advanced Media. For personal use only, and not in bulk');

alter table mlb.situations add period smallint;

create table mlb.team_game_stats (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    team text collate "C" not null,
    primary key (game_id, team)
);

create table mlb.batting_lines (like mlb.team_game_stats including defaults, player_id text collate "C" not null);
create table mlb.pitching_lines (like mlb.batting_lines including defaults);
create table mlb.plays (
    game_id text collate "C" not null,
    source text not null,
    extras jsonb not null default '{}',
    sequence smallint not null,
    primary key (game_id, sequence)
);

call ledger.open_league('mlb', array[
    ['teams', 'team_game_stats', 'team'], ['batting', 'batting_lines', 'player_id'],
    ['pitching', 'pitching_lines', 'player_id'], ['plays', 'plays', 'sequence']]);
