"""A table over time: players, places, bankrolls and bots."""
