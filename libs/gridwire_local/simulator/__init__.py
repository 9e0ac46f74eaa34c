"""A seeded league with invented players, served over loopback in the upstreams' own formats."""
