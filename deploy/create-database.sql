-- Run once with psql, with OWNER_PASSWORD in the environment, as any administrator who may create roles and databases.
\set ON_ERROR_STOP on
\getenv password OWNER_PASSWORD
create role gridwire login createrole password :'password';
-- Only a superuser can give a database to a role without being able to act as it.
grant gridwire to current_user;
create database gridwire owner gridwire encoding 'UTF8' template template0;
-- These queries are too short to repay compiling.
alter database gridwire set jit = off;
