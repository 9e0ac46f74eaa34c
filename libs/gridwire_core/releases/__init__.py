"""Certifying a release and sending a run, for both official lanes."""
