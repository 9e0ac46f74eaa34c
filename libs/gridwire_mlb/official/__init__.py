"""The games lane, and its two sources."""
