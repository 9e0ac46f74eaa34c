"""ESPN's unofficial site API: where it is, and how to read it."""
