"""The routes and pages of the leagues beside the NFL. Each is a declaration, and the rest is shared."""
