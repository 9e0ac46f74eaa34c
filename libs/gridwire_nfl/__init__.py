"""What is particular to the NFL: its games' parts and identity."""
