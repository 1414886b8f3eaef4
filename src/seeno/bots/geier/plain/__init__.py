"""The networks with the standard library alone, held to `compiled` by differential tests."""
