-- Versions that consumers have seen under an id that this database has no row for, as after a restore. The clock alone
-- would put the next version above them, but only while it is right.
create table ledger.spent_versions (
    game_id text collate "C" primary key,
    version bigint not null
);
grant select on ledger.spent_versions to gridwire_publisher;
