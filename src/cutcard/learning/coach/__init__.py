"""What the coach says of a move or a bet."""
