"""Records, ranks and seeds, as pure functions of a season's results."""
