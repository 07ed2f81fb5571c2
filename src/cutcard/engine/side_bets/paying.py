"""A side bet is decided by the first two cards as dealt, whatever is played afterwards."""

from collections.abc import Sequence
from dataclasses import replace

from cutcard.engine.cards import Card
from cutcard.engine.wagers import Wager


def after_the_deal(wager: Wager, cards: Sequence[Card], upcard: Card) -> Wager:
    """Settled, unless its line waits for the dealer."""
    game = wager.terms.game
    hit = game.line(*cards, upcard) if game.sees_upcard else game.line(*cards)
    return replace(wager, hit=hit) if hit in game.against_blackjack else _paid(wager, hit)


def after_the_dealer(wager: Wager, has_blackjack: bool) -> Wager:
    if wager.net is not None or wager.hit is None:
        return wager
    return _paid(
        wager, wager.terms.game.against_blackjack[wager.hit] if has_blackjack else wager.hit
    )


def _paid(wager: Wager, hit: str | None) -> Wager:
    return replace(wager, hit=hit, net=wager.bet * (wager.terms.paytable[hit] if hit else -1))
