"""Who may read: keys, sign-ins and each account's limits."""
