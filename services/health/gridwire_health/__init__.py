"""The health service: it works out which games should exist, and says of each whether our copy can be trusted."""
