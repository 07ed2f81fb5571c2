"""The game that a plan is being made for, which need not yet be the table's."""

from typing import NamedTuple

from cutcard.engine.rules import Rules
from cutcard.strategy.limits import Limits


class Prospect(NamedTuple):
    rules: Rules
    limits: Limits | None
