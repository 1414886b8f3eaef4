"""Help for people who play with real cards or want to get better: rulings, scores and lessons."""
