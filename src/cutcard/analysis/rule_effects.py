"""What each rule that differs from `classic` is worth."""

from cutcard.analysis.analysis import off_the_top
from cutcard.engine.rules import Rules, choices_of, with_changes


def rule_effects(rules: Rules) -> dict[str, float]:
    """By token, the change in a full shoe's `ev`. Each builds on those before, so they add up."""
    so_far, effects = Rules(), {}
    for field, choice in choices_of(rules).items():
        changed = with_changes(so_far, **{field: choice.value})
        if changed != so_far:
            effects[choice.token] = off_the_top(changed).ev - off_the_top(so_far).ev
            so_far = changed
    return effects
