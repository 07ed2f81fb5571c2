"""What must hold in every round, over seeded random rules, seats and moves."""

from collections import Counter
from contextlib import suppress
from dataclasses import astuple, fields, is_dataclass, replace
from random import Random

import pytest

from cutcard import (
    Action,
    Bet,
    CutcardError,
    Stage,
    act,
    deal,
    legal_actions,
    next_shoe,
    play_dealer,
    shuffle,
    view,
)
from cutcard.engine.rules import Rules
from cutcard.engine.side_bets.offers import SIDE_GAMES, usual_offer
from tests.support import random_rules, seeds

MOST_STEPS = 7 * 4 * 22
each_seed = seeds(2, 8)


def with_queens_first(shoe, seats):
    cards = list(shoe.cards)
    for place in (0, seats + 1):
        if "QH" in (names := [*map(str, cards)])[place:]:
            found = names.index("QH", place)
            cards[place], cards[found] = cards[found], cards[place]
    return replace(shoe, cards=tuple(cards))


def states(seed, games=10, rounds=6, **fixed):
    """Every state of some random games."""
    rng = Random(seed)
    for _ in range(games):
        rules = random_rules(rng, **{"decks": rng.choice([1, 1, 2, 8])} | fixed)
        shoe = shuffle(rules, rng)
        for _ in range(rounds):
            seats = rng.choice([1, 2, 7])
            bets = [Bet(rng.randint(1, 2000), rng.choice("AB")) for _ in range(seats)]
            sides = [
                {name: rng.randint(1, bet.cents) for name in SIDE_GAMES if rng.random() < 0.5}
                for bet in bets
            ]
            funds = Counter({owner: rng.randrange(3000) for owner in "AB"})
            for bet, stakes in zip(bets, sides, strict=True):
                funds[bet.owner] += bet.cents + sum(stakes.values())
            bets = [bet._replace(bankroll=funds[bet.owner]) for bet in bets]
            if rng.random() < 0.2:  # so that some ladies wait for the dealer
                shoe = with_queens_first(shoe, seats)
            round = deal(rules, shoe, bets, side_bets=sides).round
            for _ in range(MOST_STEPS):
                yield round
                if round.stage is Stage.DONE:
                    break
                legal = legal_actions(round)
                move = "split" if "split" in legal else legal and rng.choice(legal)
                round = (act(round, move) if legal else play_dealer(round)).round
            assert round.stage is Stage.DONE, "every round ends"
            shoe = next_shoe(round, rng)


@each_seed
@pytest.mark.parametrize("fixed", [{}, {"decks": 1, "penetration": 95}])
def test_every_card_is_in_exactly_one_place(seed, fixed):
    for round in states(seed, **fixed):
        hole = (round.hole,) if round.hole else ()
        cards = round.shoe.cards + round.shoe.discards + round.face_up + hole
        assert Counter(cards) == Counter(round.rules.deck * round.rules.decks)
        assert Counter(round.shoe.seen) <= Counter(round.shoe.discards)


@each_seed
@pytest.mark.parametrize("game", [None, "spanish-21", "free-bet"])
def test_money_is_conserved(seed, game):
    for round in states(seed, **vars(Rules.parse(game)) if game else {}):
        for seat in round.seats:
            own = [other for other in round.seats if other.bet.owner == seat.bet.owner]
            for hand in seat.hands:
                assert hand.bet + hand.free_bet == seat.bet.cents << hand.doubled
                assert round.rules.free_bets or not hand.free_bet
            assert seat.hands[0].bet >= seat.bet.cents
            if round.stage is Stage.DONE:
                back = handed_back(seat, round) + sum(map(paid_out, seat.side_bets))
                assert staked(seat) + seat.net == back
                assert seat.bet.bankroll + sum(other.net for other in own) >= 0
            else:
                paid = sum(paid_out(w) for s in own for w in s.side_bets if w.net is not None)
                assert sum(map(staked, own)) <= seat.bet.bankroll + paid


def staked(seat):
    return sum(each.bet for each in (*seat.hands, *seat.wagers))


def paid_out(wager):
    if wager.hit:
        return wager.bet * (1 + usual_offer(SIDE_GAMES[wager.name]).paytable[wager.hit])
    return wager.bet if wager.net == 0 else 0


def halves_won(hand, rules):
    if not rules.bonuses or hand.doubled or hand.value.total != 21:
        return 2
    if sorted(card.rank for card in hand.cards) in ([*"678"], [*"777"]):
        suits = "".join(sorted({card.suit for card in hand.cards}))
        return 6 if suits == "S" else 4 if len(suits) == 1 else 3
    return {2: 2, 3: 2, 4: 2, 5: 3, 6: 4}.get(len(hand.cards), 6)


def handed_back(seat, round):
    """The chips that a dealer would push to the seat, worked out from the outcomes alone."""
    if seat.hands[0].outcome == "void":
        return staked(seat) - sum(wager.bet for wager in seat.side_bets)
    won, against = map(int, round.rules.blackjack_pays.split(":"))
    back = 0
    for hand in seat.hands:
        win = hand.bet + (hand.bet + hand.free_bet) * halves_won(hand, round.rules) // 2
        pays = {"win": win, "push": hand.bet, "lose": 0, "surrender": hand.bet // 2}
        back += pays.get(hand.outcome, hand.bet + hand.bet * won // against)
    if not round.dealer.is_blackjack:
        return back
    lost = sum(hand.bet for hand in seat.hands if hand.outcome == "lose")
    refund = max(lost - seat.bet.cents, 0) if round.rules.hole_card == "OBO" else 0
    return back + refund + 3 * seat.insurance


@each_seed
def test_offered_moves_work_and_no_other_does(seed):
    for round in states(seed, games=4):
        legal = legal_actions(round)
        assert (len(legal) >= 2) == (round.stage is Stage.PLAYER)
        for action in Action:
            if action in legal:
                assert act(round, action).round != round
            else:
                with pytest.raises(CutcardError, match=f"Cannot {action}"):
                    act(round, action)


def mutable_parts(value):
    """Anything in a value that a move, refused or not, could change in place."""
    if is_dataclass(value) and value.__dataclass_params__.frozen:
        value = tuple(getattr(value, each.name) for each in fields(value))
    if isinstance(value, tuple):
        return [part for item in value for part in mutable_parts(item)]
    return [] if isinstance(value, str | int | None) else [value]


@each_seed
def test_no_move_can_change_the_round_that_it_is_given(seed):
    for round in states(seed, games=2, rounds=2):
        steps = [act(round, action) for action in legal_actions(round)]
        assert mutable_parts((round, *steps[:1])) == []
        before = repr((round, round.hole, astuple(round.shoe)))
        for action in Action:
            with suppress(CutcardError):
                act(round, action)
        assert repr((round, round.hole, astuple(round.shoe))) == before


@each_seed
def test_a_view_does_not_change_when_unseen_cards_are_swapped(seed):
    rng = Random(seed)
    for round in states(seed):
        unseen = [*round.shoe.cards, *([round.hole] if round.hole else [])]
        rng.shuffle(unseen)
        hole = unseen.pop() if round.hole else None
        swapped = replace(round, hole=hole, shoe=replace(round.shoe, cards=tuple(unseen)))
        assert view(swapped) == view(round)


def test_events_do_not_give_the_hole_card_away():
    five, nine = (deal("classic", shuffle("classic", top=f"K A 7 {hole}"), [1000]) for hole in "5K")
    assert five.events == nine.events
    assert view(five.round) == view(nine.round)
