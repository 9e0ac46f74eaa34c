"""sportsdataverse's files: the official games."""
