"""The gateway: an HTTP API and pages over PostgreSQL, read as the fenced reader role."""
