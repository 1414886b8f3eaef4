"""Self-play training of the 6 nimmt! network: `python -m training.nimmt`."""
