"""A contest among bots that were handed in. Start at `run.run_contest`."""
