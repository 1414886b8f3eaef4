"""The networks and searches on NumPy and the kernels, whose positions are rows of integers."""
