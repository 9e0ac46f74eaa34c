-- name: prepare
create schema if not exists ledger;
create table if not exists ledger.migrations (name text primary key, applied_at timestamptz not null default now());

-- name: applied
select name from ledger.migrations;

-- name: record
insert into ledger.migrations (name) values ($1);
