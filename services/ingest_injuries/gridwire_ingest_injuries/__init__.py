"""The injuries lane: nflverse's injury reports, as one unit for each team and week."""
