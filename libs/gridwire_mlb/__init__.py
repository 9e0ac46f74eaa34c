"""Baseball: MLB's declarations, decoders and checks."""
