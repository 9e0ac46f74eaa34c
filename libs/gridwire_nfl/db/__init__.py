"""Reading the NFL's tables."""
