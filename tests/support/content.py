"""What a database holds, without the times, versions and ids that differ between two correct runs."""

_TABLES = (
    *("games", "situations", "player_game_stats", "team_game_stats", "plays", "drives", "corrections"),
    *("players", "teams", "injury_reports", "injury_heads", "pbp"),
)
INCIDENTAL = ["as_of", "version", "publication_id", "release_id", "first_seen_at", "corrected_at", "fresh_until"]
_COLUMNS = """
    select string_agg(quote_ident(attname), ', ' order by attname) from pg_attribute
    where attrelid = $1::text::regclass and attnum > 0 and not attisdropped and attname <> all($2::text[])"""


async def stored_content(connection):
    """For each table, its number of rows and a hash of them."""
    content = {}
    for table in _TABLES:
        columns = await connection.fetchval(_COLUMNS, f"nfl.{table}", INCIDENTAL)
        rows = f"select md5(row({columns})::text) as hash from nfl.{table} offset 0"
        query = f"select count(*), md5(string_agg(hash, '' order by hash)) from ({rows}) rows"
        content[table] = tuple(await connection.fetchrow(query))
    return content
