"""Seats, sealed picks and clocks, as a log and the table that it makes. No particular game."""
