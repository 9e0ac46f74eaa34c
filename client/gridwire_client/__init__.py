"""A typed client for a Gridwire gateway."""
