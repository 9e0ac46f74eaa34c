-- name: fenced
select row_security_active('nfl.games') and not pg_has_role('gridwire_health', 'usage');
