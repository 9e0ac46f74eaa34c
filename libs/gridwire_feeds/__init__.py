"""The two upstreams, nflverse and ESPN: transport, typed failures and decoding."""
