"""A story of the NBA and MLB in one deployment."""
