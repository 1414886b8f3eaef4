"""Matches between bots. Start at `run.run_arena`.

Nothing is imported here, because every Python bot's process starts in `host`.
"""
