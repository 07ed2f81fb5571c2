"""The course, from a first hand to a casino test."""
