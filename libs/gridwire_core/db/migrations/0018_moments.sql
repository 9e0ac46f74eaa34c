-- Who scored on a play, and what has been announced of each game.

alter table nfl.plays add scorer_player_id text;
comment on column nfl.plays.scorer_player_id is 'Who scored the touchdown, or made the kick.';

create table ledger.moments (game_id text collate "C" primary key, told json not null);
grant select, insert, update, delete on ledger.moments to gridwire_publisher;
