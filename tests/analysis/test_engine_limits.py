"""What the analyzer makes of an engine with another deck, or with a move that it cannot follow."""

import pytest

from cutcard import Action, CutcardError, analyze
from cutcard.engine import legality
from tests.analysis.test_altered_engine import no_tens


def test_a_deck_with_no_tens_is_the_same_as_a_shoe_without_them(monkeypatch):
    removed = analyze("2D", removed={"10": 8}).ev
    no_tens(monkeypatch)
    assert analyze("2D").ev == pytest.approx(removed, abs=1e-12)


def test_what_they_cannot_follow_is_refused(monkeypatch):
    monkeypatch.setattr(legality, "_AFTER_A_DOUBLE", (Action.STAND, Action.HIT))
    with pytest.raises(CutcardError, match="takes more cards after a double"):
        analyze("7D PEN26 RESCUE")
