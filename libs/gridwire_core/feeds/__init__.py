"""Asking an upstream over HTTP, with typed failures."""
