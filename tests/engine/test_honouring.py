"""A rule that the engine gains is refused by name wherever it has not been declared."""

from dataclasses import dataclass

import pytest

from cutcard import CutcardError, Rules, analyze, simulate
from cutcard.analysis.model import ANALYZED
from cutcard.simulation.setup import SIMULATED
from cutcard.store.opening import open_game
from cutcard.training.grading import grade_next
from cutcard.workbook.book import IN_FORMULAS, main_workbook
from tests.support import play_out


@dataclass(frozen=True, kw_only=True)
class NewerRules(Rules):
    dealer_22_pushes: bool = False


CONSUMERS = {
    "analyzer": lambda rules: analyze(rules).ev,
    "simulator": lambda rules: simulate(rules, 100, strategy=analyze().chart).rounds,
    "workbook": main_workbook,
}


@pytest.mark.parametrize("name", CONSUMERS)
def test_an_undeclared_rule_is_refused_while_it_is_in_force(name):
    with pytest.raises(CutcardError, match=f"The {name} .* dealer_22_pushes"):
        CONSUMERS[name](NewerRules(dealer_22_pushes=True))
    assert CONSUMERS[name](NewerRules(decks=1))


@pytest.mark.parametrize("declared", [ANALYZED, SIMULATED, IN_FORMULAS], ids=lambda each: each.by)
def test_each_declares_only_rules_that_exist(declared):
    assert set(declared.fields.split()) <= set(vars(Rules()))


def test_a_round_that_the_analyzer_refuses_is_not_taken_for_damage(monkeypatch):
    monkeypatch.setattr("cutcard.analysis.model.ANALYZED", ANALYZED._replace(fields="decks"))
    with open_game(Rules.parse("7D PEN26"), seed=1) as game:
        game.deal(), play_out(game)
        with pytest.raises(CutcardError, match="penetration"):
            grade_next(game.save)
        assert game.save.grades.newest_pending() == 1
