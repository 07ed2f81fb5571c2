"""What a move is worth and which is right, from a view alone: the coach sees what a player sees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cutcard.analysis.analysis import Analysis, computed_chart, off_the_top
from cutcard.analysis.ranks import counted_by_suit, full_shoe_by_suit
from cutcard.analysis.situation import could_run_out
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import is_even_money
from cutcard.engine.view import View
from cutcard.planning.in_force import Coaching
from cutcard.strategy.chart_rows import cell_move
from cutcard.strategy.indices import Index, Ruling
from cutcard.table.preferences import Standard

TIE = 1e-9


@dataclass(frozen=True)
class Advice:
    hand: Hand
    upcard: Card
    bet: int
    move: Action  # by the standard being learnt
    charted: Action  # by the player's chart
    best_charted: Action  # by the computed chart
    unaffordable: Action | None  # the move to advise, if the bankroll covered it
    coaching: Coaching
    index: Index | None
    true_count: int
    values: dict[Action, float]  # of the legal moves, for each unit bet
    planned: float  # what the round's value before the deal counted on here
    analysis: Analysis
    is_exact: bool
    is_even_money: bool  # whether insuring is

    @property
    def best(self) -> Action:
        return max(self.values, key=self.values.__getitem__)

    def cost(self, move: Action) -> float:
        """What a move loses against this shoe's best one, in cents."""
        return (self.values[self.best] - self.values[move]) * self.bet

    def accepts(self, move: Action) -> bool:
        is_excused = self.coaching.is_lenient and move is self.charted
        return is_excused or move is self.move or self.is_best(move)

    def is_best(self, move: Action) -> bool:
        return self.values[move] >= self.values[self.best] - TIE


def advise(view: View, coaching: Coaching) -> Advice:
    assert view.turn and view.hand, "a hand is waiting for a move"
    seat, hand, upcard = view.seats[view.turn.seat], view.hand, view.dealer.cards[0]
    analysis, is_real_shoe = analyze_unseen(view.rules, view.shoe.seen, (*hand.cards, upcard))
    if is_offer := Action.DECLINE in view.legal:
        by_rules = analysis.offer(hand.cards, [upcard])
    else:
        by_rules = analysis.hand(hand, [upcard], hands=len(seat.hands))
    values = {move: by_rules[move] for move in view.legal}  # the bankroll may rule some out

    plan = replace(coaching.plan, chart=coaching.plan.chart or computed_chart(view.rules))
    true_count = plan.count_of(view.shoe.seen, view.rules)

    def ruling_among(moves: dict[Action, float]) -> Ruling:
        if coaching.standard is Standard.PERFECT:
            return Ruling(max(moves, key=moves.__getitem__))
        return plan.ruling(true_count, hand, upcard, moves)

    ruling, if_afforded = ruling_among(values), ruling_among(by_rules).move
    is_missed = if_afforded not in values and by_rules[if_afforded] > by_rules[ruling.move]
    return Advice(
        hand=hand,
        upcard=upcard,
        bet=seat.bet.cents,
        move=ruling.move,
        charted=replace(plan, indices=()).ruling(0, hand, upcard, view.legal).move,
        best_charted=cell_move(computed_chart(view.rules).rows, hand, upcard, view.legal),
        unaffordable=if_afforded if is_missed and not is_offer else None,
        coaching=coaching,
        index=ruling.decided_by,
        true_count=true_count,
        values=values,
        planned=max(value for move, value in by_rules.items() if move is not Action.INSURE),
        analysis=analysis,
        is_exact=is_real_shoe and (analysis.is_exact or Action.SPLIT not in values),
        is_even_money=Action.INSURE in values and is_even_money(seat, view.rules),
    )


def analyze_unseen(
    rules: Rules, seen: Sequence[Card], held: Sequence[Card] = ()
) -> tuple[Analysis, bool]:
    """The analysis of the unseen and `held` cards, and False if a deck had to be added to them."""
    shoe = full_shoe_by_suit(rules) - counted_by_suit(seen) + counted_by_suit(held)
    if not could_run_out(shoe.sum(axis=1), most_hands=1):
        return (Analysis(rules, shoe) if seen else off_the_top(rules)), True
    # The real game would go on from the discards; one more deck stands in for them.
    return Analysis(rules, shoe + counted_by_suit(rules.deck)), False
