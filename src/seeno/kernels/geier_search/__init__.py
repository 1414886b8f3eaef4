"""What the Hol's der Geier bots compute with: positions, their features, and exact solutions."""
