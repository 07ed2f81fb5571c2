"""The rules of blackjack, as pure functions over immutable values."""
