"""Programs that use Gridwire from outside."""
