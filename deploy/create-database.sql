-- Run once, as a superuser, with OWNER_PASSWORD in the environment. Gridwire itself needs no superuser.
\getenv password OWNER_PASSWORD
create role gridwire login createrole password :'password';
create database gridwire owner gridwire;
