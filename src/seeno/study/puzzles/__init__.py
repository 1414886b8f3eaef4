"""Puzzles: positions with a clear best move, and when each comes back."""
