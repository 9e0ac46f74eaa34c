"""The games lane: nflverse's schedule, box scores and plays, as one unit for each game."""
