"""Gridwire's contract: its events, topics and domain values."""
