"""Benchmarks: `uv run --group bench python -m bench DATA`. docs/performance.md has the method."""
