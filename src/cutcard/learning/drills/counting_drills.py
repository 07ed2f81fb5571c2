"""Questions about keeping the count."""

from dataclasses import replace
from random import Random

from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.count import HI_LO, CountSystem
from cutcard.engine.errors import listed
from cutcard.engine.money import DOLLAR
from cutcard.engine.rules import Rules
from cutcard.learning.drills.drill_hands import deal_upcard, played_round
from cutcard.learning.drills.questions import Question
from cutcard.strategy.plan import NO_BET_PLANNED, PlannedBet, PlanTerms
from cutcard.strategy.true_count import Counting, DeckEstimate
from cutcard.table.guide import ROUNDING_WORDS
from cutcard.table.narration import a_card
from cutcard.text.numbers import signed

FULL_TABLE = 5  # players
HELD_BACK, SECONDS_A_DECK = 8, 30


def _decks_drilled(rules: Rules) -> int:
    """One deck has too few depths to ask about, so it is drilled as two."""
    return max(rules.decks, 2)


def half_decks(rules: Rules) -> list[str]:
    """The decks that may be left, as items."""
    halves = 2 * _decks_drilled(rules)
    behind_the_cut = halves * (100 - (rules.penetration or 100)) // 100
    return [f"{left / 2:g}" for left in range(max(behind_the_cut, 1), halves)]


def tag_question(item: str, system: CountSystem, rules: Rules, rng: Random) -> Question:
    card = deal_upcard(item, rules, rng)
    tag, numbers = system.tag(card), _labelled({*map(system.tag, rules.deck)})
    why = f"{a_card(card).capitalize()} counts {signed(tag)}."
    prompt, piles = "What does it add to the count?", (("", (card,)),)
    return Question(
        "tags", item, prompt, tag, why, numbers=numbers, piles=piles, step=system.step, seconds=3
    )


def pair_question(system: CountSystem, rules: Rules, rng: Random) -> Question:
    cards, tags = tuple(rng.sample(rules.deck, 2)), {*map(system.tag, rules.deck)}
    first, second = map(system.tag, cards)
    how = "cancel" if first and first == -second else f"make {signed(first + second)}"
    return Question(
        "cancelling", system.name, "What do they add to the count?", first + second,
        f"{signed(first)} and {signed(second)} {how}.", piles=(("", cards),), step=system.step,
        numbers=_labelled({a + b for a in tags for b in tags}),
    )  # fmt: skip


def table_question(system: CountSystem, rules: Rules, rng: Random) -> Question:
    round = played_round(rules, [DEFAULT_BET] * FULL_TABLE, rng)
    piles = [("Dealer", round.dealer.cards)]
    piles += [(f"Seat {number}", hand.cards) for number, hand in enumerate(round.hands, start=1)]
    sums = [sum(map(system.tag, cards)) for _, cards in piles]
    why = f"The hands count {listed(map(signed, sums), 'and')}: {signed(sum(sums))} in all."
    prompt = f"Starting from 0, what is the {system.name} count?"
    return Question(
        "full-table", system.name, prompt, sum(sums), why, piles=(*piles,), step=system.step,
        seconds=20,
    )  # fmt: skip


def countdown_question(system: CountSystem, rules: Rules, rng: Random) -> Question:
    """Cards are held back so that a rare count is as likely as 0, and a guess seldom right."""
    draws = (rng.sample(rules.deck, HELD_BACK) for _ in range(1000))
    held = rng.choice([*{sum(map(system.tag, cards)): cards for cards in draws}.values()])
    shown = [card for card in rng.sample(rules.deck, len(rules.deck)) if card not in held]
    count = sum(map(system.tag, shown))
    prompt = f"Starting from 0, what is the {system.name} count?"
    explanation = f"The count is {signed(count)}. Held back: {' '.join(c.rank for c in held)}."
    return Question(
        "countdown", system.name, prompt, count, explanation, flashes=tuple(shown),
        step=system.step, seconds=SECONDS_A_DECK,
    )  # fmt: skip


def decks_question(item: str, rules: Rules, rng: Random) -> Question:
    decks, deck = _decks_drilled(rules), len(rules.deck)
    left = round(float(item) * deck) + rng.randint(-6, 6)
    prompt = f"The shoe began with {decks} decks. How many are still to come, to the nearest half?"
    explanation = f"{left} cards are left: about {_decks(item)}."
    tray = decks * deck - left, decks * deck
    return Question(
        "decks", item, prompt, float(item), explanation, tray=tray, leeway=0.25, step=0.5
    )


def true_count_question(
    drill: str, item: str, counting: Counting, rules: Rules, rng: Random
) -> Question:
    """The drill `tray` shows the decks left, where the other says them."""
    system, deck = counting.system, len(rules.deck)
    decks, level = float(item), max(map(abs, system.tags))
    running = round(rng.uniform(-4, 6) * decks * level)
    dividing, cards = replace(counting, system=HI_LO), round(decks * deck)
    true, judged = dividing.true_count(running, cards, rules), dividing.divisor(cards, rules) / deck
    size, has_tray = _decks_drilled(rules) * deck, drill == "tray"
    left = f"and a full tray is {size // deck} decks" if has_tray else f"with {_decks(item)} left"
    known = f"The running count is {signed(running)}, {left}."
    by = ", by whole decks" if counting.deck_estimate is DeckEstimate.WHOLE else ""
    prompt = f"{known} What is the true count{by}, {ROUNDING_WORDS[counting.rounding]}?"
    rounded = "" if true == running / judged else f", so {signed(true)}"
    explanation = (
        f"{signed(running)} ÷ {judged:g} is {signed(round(running / judged, 2))}{rounded}."
    )
    if system.imbalance:
        explanation += f" {system.name} itself bets on the running count."
    if has_tray:
        explanation, tray = f"With {_decks(item)} left, {explanation}", (size - cards, size)
        return Question(drill, item, prompt, true, explanation, tray=tray, seconds=10)
    return Question(drill, item, prompt, true, explanation)


def bet_items(plan: PlanTerms) -> list[str]:
    """The counts that the ramp tells apart, and one more at each end."""
    assert plan.ramp, "a learner's plan has a ramp"
    steps = [step.least for step in plan.ramp.steps]
    return [str(count) for count in range(steps[0] - 1, steps[-1] + 2)]


def bet_question(item: str, plan: PlanTerms, rules: Rules, rng: Random) -> Question:
    """It prefers a question whose answer stays the same if the tray is slightly misjudged."""
    counting, deck = plan.counting, len(rules.deck)
    size = _decks_drilled(rules) * deck
    step = deck // 4 if rules.decks <= 2 else deck // 2  # a small tray is judged more finely

    def bet_at(count: int) -> PlannedBet:
        return NO_BET_PLANNED if plan.leaves_at(count) else plan.bet_at(count)

    def spoils(running: int, left: int) -> tuple[int, int]:
        judged = (left, left - (step + 1) // 2, left + step // 2)
        counts = [counting.true_count(running, cards, rules) for cards in judged]
        return abs(counts[0] - int(item)), len({bet_at(count) for count in counts})

    lefts = [step * rng.randrange(2, size // step) for _ in range(40)]
    tries = [
        (round((int(item) + rng.uniform(-1, 1)) * counting.divisor(n, rules) / deck), n)
        for n in lefts
    ]
    running, left = min(tries, key=lambda each: spoils(*each))
    bet = bet_at(count := counting.true_count(running, left, rules))
    prompt = (
        f"The running count is {signed(running)}, and a full tray is {size // deck} decks. "
        "How many dollars do you bet on each hand?"
    )
    how = "" if counting.system.imbalance else f"With {_decks(f'{left / deck:g}')} left, "
    right = "no bet, as you leave" if plan.leaves_at(count) else bet
    explanation = f"{how or 'Here '}the {counting.words} is {signed(count)}: {right}."
    return Question(
        "bets", item, prompt, bet.cents / DOLLAR, explanation, tray=(size - left, size),
        leeway=0.001, step=plan.cents_a_unit / DOLLAR, hands=bet.hands, seconds=15,
    )  # fmt: skip


def _labelled(numbers: set[float]) -> dict[float, str]:
    return {number: signed(number) for number in sorted(numbers)}


def _decks(number: str) -> str:
    return "1 deck" if number == "1" else f"{number} decks"
