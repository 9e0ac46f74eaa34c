"""The manual's promises, checked through SQL and the topics' JSON. Nothing here imports Gridwire's rules."""
