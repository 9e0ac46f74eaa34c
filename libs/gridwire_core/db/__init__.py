"""PostgreSQL: the pool, transactions, migrations, stored games, and the outbox with its relay."""
