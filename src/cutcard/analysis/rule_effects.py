"""What each rule that differs from `classic` is worth."""

from dataclasses import replace

from cutcard.analysis.analysis import off_the_top
from cutcard.engine.notation import write_tokens
from cutcard.engine.rules import Rules


def rule_effects(rules: Rules) -> dict[str, float]:
    """By token, the change in a full shoe's `ev`. Each builds on those before, so they add up."""
    so_far, effects = Rules(), {}
    for field, token in write_tokens(vars(rules)).items():
        changed = replace(so_far, **{field: getattr(rules, field)})
        if changed != so_far:
            effects[token] = off_the_top(changed).ev - off_the_top(so_far).ev
            so_far = changed
    return effects
