"""What a database holds, without the times, versions and ids that differ between two correct runs."""

_TABLES = (
    *("games", "situations", "player_game_stats", "team_game_stats", "plays", "drives", "corrections"),
    *("players", "teams", "injury_reports", "injury_heads", "pbp"),
)
INCIDENTAL = ["as_of", "version", "publication_id", "release_id", "first_seen_at", "corrected_at", "fresh_until"]


async def stored_content(connection):
    """For each table, its number of rows and a hash of them."""
    content = {}
    for table in _TABLES:
        rows = f"select (to_jsonb(r) - $1::text[])::text as text from nfl.{table} r"
        query = f"select count(*), md5(string_agg(md5(text), '' order by md5(text))) from ({rows}) rows"
        content[table] = tuple(await connection.fetchrow(query, INCIDENTAL))
    return content
