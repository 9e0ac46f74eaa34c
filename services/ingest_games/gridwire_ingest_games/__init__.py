"""The games lane: nflverse's schedule, box scores and plays, as one unit for each game."""

# Raise it whenever the same files would give different units, or the publisher would derive other figures from them.
MAPPING_VERSION = 6
