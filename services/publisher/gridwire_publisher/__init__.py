"""The publisher: the one writer of the `nfl` schema."""
