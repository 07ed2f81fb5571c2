"""Questions about keeping the count."""

from random import Random

from cutcard.engine.cards import DECK
from cutcard.engine.count import CountSystem
from cutcard.engine.text.numbers import signed
from cutcard.strategy.true_count import Counting
from cutcard.training.questions import Question


def half_decks(decks: int) -> list[str]:
    """The decks that may be left, as items."""
    return [f"{halves / 2:g}" for halves in range(1, 2 * max(decks, 2))]


def countdown_question(system: CountSystem, rng: Random) -> Question:
    # A few cards are held back, or a balanced count would always end on 0.
    cards = rng.sample(DECK, len(DECK))
    held, shown = cards[: (back := rng.randint(3, 8))], cards[back:]
    count = sum(map(system.tag, shown))
    prompt = f"Starting from 0, what is the {system.name} count?"
    explanation = f"The count is {signed(count)}. Held back: {' '.join(c.rank for c in held)}."
    return Question("countdown", system.name, prompt, count, explanation, flashes=tuple(shown))


def decks_question(item: str, decks: int, rng: Random) -> Question:
    decks = max(decks, 2)
    left = round(float(item) * len(DECK)) + rng.randint(-6, 6)
    prompt = f"Of {decks} decks, these are the discards. How many are left, to the nearest half?"
    explanation = f"{left} cards are left: about {_decks(item)}."
    tray = decks * len(DECK) - left, decks * len(DECK)
    return Question("decks", item, prompt, float(item), explanation, tray=tray, leeway=0.25)


def true_count_question(item: str, system: CountSystem, rng: Random) -> Question:
    decks, level = float(item), max(map(abs, system.tags))
    running = round(rng.uniform(-4, 6) * decks * level)
    true = Counting().true_count(running, round(decks * len(DECK)))
    known = f"The running count is {signed(running)}, with {_decks(item)} left."
    prompt = f"{known} What is the true count, rounded down?"
    rounded = "" if true == running / decks else f", so {signed(true)}"
    explanation = f"{signed(running)} ÷ {item} is {signed(round(running / decks, 2))}{rounded}."
    if system.imbalance:
        explanation += f" {system.name} itself bets on the running count."
    return Question("true-count", item, prompt, true, explanation)


def _decks(number: str) -> str:
    return "1 deck" if number == "1" else f"{number} decks"
