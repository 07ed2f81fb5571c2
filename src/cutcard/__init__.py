"""Blackjack to play, learn and analyze. What this module does not export is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from cutcard.api import deal, hand_value, shuffle
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card, Rank, Suit
from cutcard.engine.dealer import next_shoe, play_dealer
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Outcome, Qualifier
from cutcard.engine.legality import legal_actions
from cutcard.engine.play import act
from cutcard.engine.round import Bet, Round, Stage
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.steps import Event, Step
from cutcard.engine.view import View, view
from cutcard.strategy.chart import Chart
from cutcard.text.replay import replay

if TYPE_CHECKING:
    from cutcard.analysis.analysis import Analysis, analyze
    from cutcard.planning.result import Simulation
    from cutcard.planning.simulate import simulate
    from cutcard.planning.trip import trip
    from cutcard.planning.trip_result import Trip

__version__ = "1.2.0"

__all__ = [
    "Action",
    "Analysis",
    "Bet",
    "Card",
    "Chart",
    "CutcardError",
    "Event",
    "Outcome",
    "Qualifier",
    "Rank",
    "Round",
    "Rules",
    "Shoe",
    "Simulation",
    "Stage",
    "Step",
    "Suit",
    "Trip",
    "View",
    "act",
    "analyze",
    "deal",
    "hand_value",
    "legal_actions",
    "next_shoe",
    "play_dealer",
    "replay",
    "shuffle",
    "simulate",
    "trip",
    "view",
]

# These need NumPy, which is loaded when one is first used.
_LAZY = {
    "Analysis": "analysis.analysis",
    "Simulation": "planning.result",
    "Trip": "planning.trip_result",
    "analyze": "analysis.analysis",
    "simulate": "planning.simulate",
    "trip": "planning.trip",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'cutcard' has no attribute {name!r}")
    return getattr(import_module(f"cutcard.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
