"""Past rounds: their grades, their replay, and how much was luck."""
