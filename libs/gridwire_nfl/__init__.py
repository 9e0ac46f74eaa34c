"""All that is particular to the NFL: its sources, identity, parts, checks and SQL."""
