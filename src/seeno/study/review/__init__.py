"""A review judges each decision on what its player knew, and tells the luck apart."""
