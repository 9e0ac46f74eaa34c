"""The publisher's decisions, as pure functions."""
