"""The save: one SQLite file. Every line of SQL is in this package."""
