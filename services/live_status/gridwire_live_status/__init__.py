"""The live lane: ESPN's scoreboard and summaries, as a snapshot of each game whenever it changes."""
