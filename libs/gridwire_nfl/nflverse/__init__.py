"""nflverse's files: where they are, and how to read them."""
