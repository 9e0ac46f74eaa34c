"""What `gridwire doctor` checks. A check that fails keeps no other from running."""
