"""A table over time: players, bankrolls and saves."""
