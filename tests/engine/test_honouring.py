"""A rule that the engine gains is refused by name wherever it has not been declared."""

from dataclasses import dataclass

import pytest

from cutcard import CutcardError, Rules, analyze, simulate
from cutcard.analysis.model import ANALYZED
from cutcard.simulation.setup import SIMULATED
from cutcard.workbook.book import IN_FORMULAS, main_workbook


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
def test_each_declares_todays_rules(declared):
    assert sorted(declared.fields.split()) == sorted(vars(Rules()))
