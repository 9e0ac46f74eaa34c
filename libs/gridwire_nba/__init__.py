"""Basketball: the NBA's declarations, decoders and checks."""
