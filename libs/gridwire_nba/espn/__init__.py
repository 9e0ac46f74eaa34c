"""ESPN's site API: the live games, and the injuries."""
