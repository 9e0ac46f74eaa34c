"""Health's decisions, as pure functions."""
