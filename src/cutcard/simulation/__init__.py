"""Monte Carlo: what a count and a bet ramp win, and at what risk."""
