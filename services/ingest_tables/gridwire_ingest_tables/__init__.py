"""The table lanes: rosters, snaps, depth charts, Next Gen Stats and charting."""
