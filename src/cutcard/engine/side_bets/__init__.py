"""Side bets. Each has a file here, and a place in `offers.SIDE_GAMES`."""
