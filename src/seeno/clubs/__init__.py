"""A club: its roster, its evenings' seating, and the standings that its games add up to."""
