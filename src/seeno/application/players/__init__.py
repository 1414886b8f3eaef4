"""Players, and the games that count towards them. A player's key is their only proof."""
