"""A table over time: players, bankrolls and bots. It does no I/O."""
