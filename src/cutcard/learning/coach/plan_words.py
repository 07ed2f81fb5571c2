"""What the coach and Help say of a plan: its bets, and its indices."""

from cutcard.engine.errors import listed
from cutcard.engine.money import DOLLAR, money
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import options_of
from cutcard.importing.stored import name_of_indices
from cutcard.planning.bets import BetAdvice
from cutcard.planning.in_force import Coaching
from cutcard.strategy.indices import (
    exception_words,
    published_name,
    surrender_words,
)
from cutcard.strategy.plan import USUAL_RISK, Plan, PlanTerms
from cutcard.text.numbers import signed
from cutcard.text.rule_names import brief_tokens

NOT_READY = "Your indices are still being worked out, so this goes by the chart alone."

WAITING_FOR_INDICES = "Working out the indices for this game and count"


def indices_heading(coaching: Coaching, progress: float | None) -> str:
    """`progress` is None if nobody has asked for them."""
    plan, rules = coaching.plan, coaching.plan.rules
    if coaching.awaits and progress is None:
        return "Set the coach to grade on indices, and they are worked out for this game and count."
    if coaching.awaits:
        return f"{WAITING_FOR_INDICES}: {progress:.0%}. Play can go on."
    if not plan.indices:
        return "There are no indices that change a move at this table."
    name = published_name(plan.indices, rules)
    whose = f"Don Schlesinger's {name}" if name else "Your indices"
    heading = f"{whose}, by the {plan.counting.words}."
    order = surrender_words(rules), exception_words(rules)
    return " ".join(filter(None, [heading, *order, plan.index_caveat]))


def bet_lines(plan: PlanTerms) -> list[str]:
    if plan.ramp is None:
        return []
    counts = [step.least for step in plan.ramp.steps]
    lowest = f"Below {signed(counts[1])}" if counts[1:] else "At any count"
    lines = [f"{lowest}: {plan.bet_at(counts[0])}"]
    lines += [f"From {signed(count)}: {plan.bet_at(count)}" for count in counts[1:]]
    if plan.enter_at is not None:
        lines.append(f"Watch each shoe until {signed(plan.enter_at)}")
    if plan.leave_at is not None:
        lines.append(f"Leave for a fresh shoe at {signed(plan.leave_at)} or below")
    return lines


def bet_hint(advice: BetAdvice, plan: Plan) -> str:
    return f"{_instruction(advice)}. {_why(advice, plan)}"


def overbet_words(staked: int, planned: int) -> str:
    """Bets so many times larger take that root of the risk of ruin."""
    if not 0 < planned * 1.05 <= staked:
        return ""
    times = staked / planned
    return (
        f"Betting {round(times, 2):,g} times your plan raises any risk of ruin: {USUAL_RISK:.0%} "
        f"would become {USUAL_RISK ** (1 / times):.{0 if times >= 1.5 else 1}%}."
    )


def bet_warning(advice: BetAdvice, plan: Plan, bets: tuple[int, ...]) -> str:
    again = (
        f"To bet {_placed(bets)} anyway, deal again" if bets else "To sit out anyway, do so again"
    )
    instruction = (
        f"Bet one hand of {advice.bet}"
        if advice.bet.hands == 1 < len(bets)
        else _instruction(advice)
    )
    return f"{instruction} instead? {_why_not(advice, plan, bets)} {again}."


def leaving_warning(advice: BetAdvice, plan: Plan) -> str:
    return f"{_instruction(advice)} instead? {_why(advice, plan)} To leave anyway, do so again."


def bet_review(advice: BetAdvice, plan: Plan, bets: tuple[int, ...]) -> str:
    done = f"Betting {_placed(bets)}" if bets else "Sitting out"
    if advice.accepts(bets):
        return f"{done} was right."
    return (
        f"{done} was not your plan: {_instruction(advice).lower()}. {_why_not(advice, plan, bets)}"
    )


def leaving_review(advice: BetAdvice, plan: Plan) -> str:
    if advice.accepts_leaving:
        return "Leaving was right."
    return f"Leaving was not your plan: {_instruction(advice).lower()}. {_why(advice, plan)}"


def _why_not(advice: BetAdvice, plan: Plan, bets: tuple[int, ...]) -> str:
    return f"{_why(advice, plan)} {overbet_words(sum(bets), advice.bet.stake)}".strip()


def _placed(bets: tuple[int, ...]) -> str:
    return listed(map(money, bets), "and")


def _instruction(advice: BetAdvice) -> str:
    if advice.leaves:
        return "Leave for a fresh shoe"
    return f"Bet {advice.bet}" if advice.bet.hands else "Sit out"


def _why(advice: BetAdvice, plan: Plan) -> str:
    known = f"The {plan.counting.words} is {signed(advice.true_count)}"
    if plan.leave_at is not None and plan.leaves_at(advice.true_count) and not advice.in_full.hands:
        return f"{known}, and you leave at {signed(plan.leave_at)}."
    if advice.is_watching:
        return f"{known}, and you watch until it reaches {signed(plan.enter_at or 0)}."
    if advice.bet != advice.in_full:
        return f"{known}. Your ramp says {advice.in_full}, but your seats or bankroll fall short."
    if not advice.can_build:
        return "This table shuffles after every round, so the count never builds."
    steps = plan.ramp.steps if plan.ramp else ()
    higher = next((step.least for step in steps[1:] if step.least > advice.true_count), None)
    if higher is None:
        return f"{known}, which is the top of your ramp." if len(steps) > 1 else f"{known}."
    return f"{known}. Your ramp goes to {plan.bet_at(higher)} at {signed(higher)}."


def plan_boxes(plan: Plan) -> dict[str, str]:
    """Each key, as a form shows it."""
    boxes = {key: "" if value is None else str(value) for key, value in options_of(plan).items()}
    return boxes | {
        "rules": brief_tokens(plan.rules) if plan.rules else "",
        "penetration": _penetration_box(plan.rules) if plan.rules else "",
        "risk": f"{100 * plan.risk:g}%",
        "unit": money(plan.cents_a_unit),
        "bankroll": money(round(plan.bankroll * DOLLAR)) if plan.bankroll else "",
        "indices": boxes["indices"] if plan.top else name_of_indices(plan.indices),
        "strategy": "Your own" if plan.chart else "",
    }


def _penetration_box(rules: Rules) -> str:
    return f"{rules.penetration}%" if rules.penetration else "CSM"
