"""Seats, sealed picks, clocks and the store. Knows no HTTP and no particular game."""
