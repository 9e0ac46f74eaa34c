"""nflverse's tables, with the columns that each of its files has."""
