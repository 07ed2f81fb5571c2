"""Charts, indices, ramps and the true count, as plain values. None of it needs NumPy."""
