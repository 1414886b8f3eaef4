"""A player over many games: their level, their costly habits, and what to play next."""
