"""Values found by walking the rules engine through every order of a small shoe.

A situation is every round that the player cannot tell apart, each with its chance.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

from cutcard import Shoe, Stage, act, deal, legal_actions, play_dealer, view
from cutcard.engine.cards import DECK
from cutcard.engine.round import Bet, Seat
from cutcard.text.cards import parse_cards

BET = 1000


class Walk:
    def __init__(self, rules, shoe):
        self.rules = rules
        self.shoe = Counter(self.cards(shoe))
        self.unsplit_values = cache(self._unsplit_values)

    def cards(self, text):
        """Suits are kept only where they matter, as they multiply the work."""
        kept = (6, 7, 8) if self.rules.bonuses else ()
        return [c if c.points in kept else DECK[c.points - 1] for c in parse_cards(text)]

    def ev(self, choose=None):
        """With the best moves, insurance aside, or else with those that `choose` makes."""
        return sum(self.value(each, choose) for each in told_apart(self.deals(()))) / BET

    def values(self, hand, upcard, answer=None):
        """Of each move on two cards, after any offer has been given this answer."""
        first, second = self.cards(hand)
        rounds = list(self.deals((first, *self.cards(upcard), second)))
        if answer and "decline" in legal_actions(rounds[0][1]):
            rounds = [after for each in rounds for after in self.after(*each, answer)]
        playing = [(chance, round) for chance, round in rounds if round.turn]
        total = sum(chance for chance, _ in playing)
        moves = legal_actions(playing[0][1]) if playing else ()
        return {move: self.value_of(playing, move) / total / BET for move in moves}

    def deals(self, top):
        yield from self.draws(lambda shoe: deal(self.rules, shoe, [BET]), self.shoe, top)

    def draws(self, step, left, top=()):
        """Run a step in every way that the shoe allows, with a card more each time it runs dry."""
        round = step(Shoe(top)).round
        if round.hands[0].outcome != "void":
            yield 1.0, round
            return
        rest = left - Counter(top)
        assert rest, "the shoe ran out"
        for card, copies in rest.items():
            for chance, round in self.draws(step, left, (*top, card)):
                yield chance * copies / rest.total(), round

    def after(self, chance, round, move=None):
        def step(shoe):
            stocked = replace(round, shoe=shoe)
            return act(stocked, move) if move else play_dealer(stocked)

        left = self.shoe - Counter([*round.face_up, round.hole])
        return [(chance * more, later) for more, later in self.draws(step, left)]

    def value(self, rounds, choose):
        round = rounds[0][1]
        if round.stage is Stage.DEALER:
            return sum(c * r.seats[0].net for each in rounds for c, r in self.after(*each))
        moves = [move for move in legal_actions(round) if move != "insure"]
        if choose:
            moves = [choose(round.hand(round.turn), round.upcard, moves)]
        elif len(round.hands) > 1:
            moves = [self.move_after_split(round, moves)]
        return max(self.value_of(rounds, move, choose) for move in moves)

    def value_of(self, rounds, move, choose=None):
        later = [after for each in rounds for after in self.after(*each, move)]
        return sum(self.value(each, choose) for each in told_apart(later))

    def move_after_split(self, round, legal):
        """CDZ-: split again if that is allowed, or else do what is best for these cards unsplit.

        A free hand does what is best for a free hand.
        """
        if "split" in legal:
            return "split"
        hand = round.hand(round.turn)
        values = self.unsplit_values(replace(hand, from_split=hand.is_free), round.upcard)
        return max(
            (m for m in ("stand", "hit", "double", "surrender") if m in legal),
            key=lambda m: round_off(values[m]),
        )

    def _unsplit_values(self, hand, upcard):
        rounds, cards = [], hand.cards
        for chance, round in self.deals((cards[0], upcard, cards[1])):
            if "decline" in legal_actions(round):
                round = act(round, "decline").round
            if round.turn:
                seat = Seat(Bet(0 if hand.is_free else BET), (hand,))
                rounds.append((chance, round.with_seats((seat,))))
        left = self.shoe - Counter([*cards, upcard])
        # The hole card was weighed before the hand's later cards were known to be out.
        holes = {round.hole: round for _, round in rounds}
        rounds = [
            (left[hole] if hole else 1, round)
            for hole, round in holes.items()
            if not hole or left[hole]
        ]
        moves = [move for move in legal_actions(rounds[0][1]) if move != "split"]
        return {move: self.value_of(rounds, move) for move in moves}


def round_off(value):
    return round(value, 6)


def told_apart(rounds):
    situations = defaultdict(list)
    for chance, round in rounds:
        situations[repr(view(round).to_dict())].append((chance, round))
    return situations.values()
