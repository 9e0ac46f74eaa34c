"""Generators of the files that describe Gridwire. Run `python -m tools`."""
