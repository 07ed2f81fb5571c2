"""Questions about keeping the count."""

from dataclasses import replace
from random import Random

from cutcard.engine.count import HI_LO, CountSystem
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import DOLLAR
from cutcard.engine.rules import Rules
from cutcard.learning.drills.questions import Question
from cutcard.strategy.plan import NO_BET_PLANNED, PlannedBet, PlanTerms
from cutcard.strategy.true_count import Counting, DeckEstimate
from cutcard.table.guide import ROUNDING_WORDS
from cutcard.text.numbers import signed


def half_decks(decks: int) -> list[str]:
    """The decks that may be left, as items."""
    return [f"{halves / 2:g}" for halves in range(1, 2 * max(decks, 2))]


def countdown_question(system: CountSystem, rules: Rules, rng: Random) -> Question:
    # A few cards are held back, or a balanced count would always end on 0.
    cards = rng.sample(rules.deck, len(rules.deck))
    held, shown = cards[: (back := rng.randint(3, 8))], cards[back:]
    count = sum(map(system.tag, shown))
    prompt = f"Starting from 0, what is the {system.name} count?"
    explanation = f"The count is {signed(count)}. Held back: {' '.join(c.rank for c in held)}."
    return Question(
        "countdown", system.name, prompt, count, explanation, flashes=tuple(shown), step=system.step
    )


def decks_question(item: str, rules: Rules, rng: Random) -> Question:
    decks, deck = max(rules.decks, 2), len(rules.deck)
    left = round(float(item) * deck) + rng.randint(-6, 6)
    prompt = f"Of {decks} decks, these are the discards. How many are left, to the nearest half?"
    explanation = f"{left} cards are left: about {_decks(item)}."
    tray = decks * deck - left, decks * deck
    return Question(
        "decks", item, prompt, float(item), explanation, tray=tray, leeway=0.25, step=0.5
    )


def true_count_question(item: str, counting: Counting, rules: Rules, rng: Random) -> Question:
    system, deck = counting.system, len(rules.deck)
    decks, level = float(item), max(map(abs, system.tags))
    running = round(rng.uniform(-4, 6) * decks * level)
    dividing, cards = replace(counting, system=HI_LO), round(decks * deck)
    true, judged = dividing.true_count(running, cards, rules), dividing.divisor(cards, rules) / deck
    known = f"The running count is {signed(running)}, with {_decks(item)} left."
    by = ", by whole decks" if counting.deck_estimate is DeckEstimate.WHOLE else ""
    prompt = f"{known} What is the true count{by}, {ROUNDING_WORDS[counting.rounding]}?"
    rounded = "" if true == running / judged else f", so {signed(true)}"
    explanation = (
        f"{signed(running)} ÷ {judged:g} is {signed(round(running / judged, 2))}{rounded}."
    )
    if system.imbalance:
        explanation += f" {system.name} itself bets on the running count."
    return Question("true-count", item, prompt, true, explanation)


def bet_items(plan: PlanTerms) -> list[str]:
    """The counts that the ramp tells apart, and one more at each end."""
    if plan.ramp is None:
        raise CutcardError("That drill needs a plan with a ramp. Give one with --plan.")
    steps = [step.least for step in plan.ramp.steps]
    return [str(count) for count in range(steps[0] - 1, steps[-1] + 2)]


def bet_question(item: str, plan: PlanTerms, rules: Rules, rng: Random) -> Question:
    """It prefers a question whose answer stays the same if the tray is slightly misjudged."""
    counting, deck = plan.counting, len(rules.deck)
    size = max(rules.decks, 2) * deck
    step = deck // 4 if rules.decks <= 2 else deck // 2  # a small tray is judged more finely

    def wager_at(count: int) -> PlannedBet:
        return NO_BET_PLANNED if plan.leaves_at(count) else plan.wager_at(count)

    def spoils(running: int, left: int) -> tuple[int, int]:
        judged = (left, left + -step // 2, left + step // 2)
        counts = [counting.true_count(running, cards, rules) for cards in judged]
        return abs(counts[0] - int(item)), len({wager_at(count) for count in counts})

    lefts = [step * rng.randrange(2, size // step) for _ in range(40)]
    tries = [
        (round((int(item) + rng.uniform(-1, 1)) * counting.divisor(n, rules) / deck), n)
        for n in lefts
    ]
    running, left = min(tries, key=lambda each: spoils(*each))
    wager = wager_at(count := counting.true_count(running, left, rules))
    prompt = (
        f"The running count is {signed(running)}, and a full tray is {size // deck} decks. "
        "How many dollars do you bet on each hand?"
    )
    how = "" if counting.system.imbalance else f"With {_decks(f'{left / deck:g}')} left, "
    right = "no bet, as you leave" if plan.leaves_at(count) else wager
    explanation = f"{how or 'Here '}the {counting.words} is {signed(count)}: {right}."
    return Question(
        "bets", item, prompt, wager.cents / DOLLAR, explanation, tray=(size - left, size),
        leeway=0.001, step=plan.cents_a_unit / DOLLAR, hands=wager.hands,
    )  # fmt: skip


def _decks(number: str) -> str:
    return "1 deck" if number == "1" else f"{number} decks"
