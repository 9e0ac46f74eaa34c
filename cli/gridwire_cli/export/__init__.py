"""Writing the stable world to files."""
