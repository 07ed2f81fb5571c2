"""Whatever works a round out again, away from the engine, declares the rules that it honours."""

from dataclasses import fields
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules


class UnsupportedRuleError(CutcardError):
    pass


class Honoured(NamedTuple):
    by: str
    fields: str  # of Rules, with spaces between

    def check(self, rules: Rules) -> None:
        """Refuse any other rule that is in force, so that a new one is never ignored."""
        for field in fields(rules):
            is_in_force = getattr(rules, field.name) != field.default
            if is_in_force and field.name not in self.fields.split():
                raise UnsupportedRuleError(f"The {self.by} does not support the rule {field.name}.")
