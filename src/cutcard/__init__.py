"""Blackjack to play, learn and analyze. What this module does not export is private."""

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card, Rank, Suit
from cutcard.engine.dealer import next_shoe, play_dealer
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Outcome, Qualifier, hand_value
from cutcard.engine.legality import legal_actions
from cutcard.engine.play import act, deal
from cutcard.engine.replay import replay
from cutcard.engine.round import Bet, Round, Stage
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe, shuffle
from cutcard.engine.steps import Event, Step
from cutcard.engine.view import View, view

__version__ = "1.0.0"

__all__ = [
    "Action",
    "Bet",
    "Card",
    "CutcardError",
    "Event",
    "Outcome",
    "Qualifier",
    "Rank",
    "Round",
    "Rules",
    "Shoe",
    "Stage",
    "Step",
    "Suit",
    "View",
    "act",
    "deal",
    "hand_value",
    "legal_actions",
    "next_shoe",
    "play_dealer",
    "replay",
    "shuffle",
    "view",
]
