"""Training for the Hol's der Geier bots: `python -m training.geier`."""
