"""The Stats API: its addresses, and decoders of what it answers."""
