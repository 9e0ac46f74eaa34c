"""Gridwire on one machine: the local servers, and a simulator of its upstreams."""
