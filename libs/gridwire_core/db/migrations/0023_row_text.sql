-- The same text as before, so every attested digest stands. Trimming text first measures each of its characters, which
-- is a quarter of the time that a digest takes. Trimming bytes looks only at the end.
create or replace function nfl.row_text(anyelement) returns text language sql stable
as $$ select convert_from(rtrim(convert_to($1::text, 'UTF8'), ',)'::bytea), 'UTF8') $$;
