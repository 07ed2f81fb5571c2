"""The Trip page's boxes, as a trip's terms. The page keeps nothing, so each request has all."""

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.session.protocol import AskTrip
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import USUAL_PACE, Plan
from cutcard.strategy.trip_terms import USUAL_BET, TripTerms, trip_terms
from cutcard.text.numbers import parse_bet, parse_rounds_per_hour
from cutcard.text.rule_names import as_rules

LONGEST_TRIP = 10_000  # rounds, so that each answer is quick


def terms_asked(asked: AskTrip, rules: Rules) -> TripTerms:
    """`rules` hold if it names none."""
    typed = {key: text.strip() or None for key, text in vars(asked).items() if type(text) is str}
    bet, most, pace = typed["bet"], typed["maximum"], typed["rounds_per_hour"]
    plan = Plan(
        limits=Limits(parse_bet(bet) if bet else USUAL_BET, parse_bet(most)) if most else None,
        rounds_per_hour=parse_rounds_per_hour(pace) if pace else USUAL_PACE,
    )
    terms = trip_terms(
        plan.in_force(as_rules(typed["rules"] or rules), (), None), typed, has_plan=False
    )
    if terms.rounds > LONGEST_TRIP:
        raise CutcardError(
            f"That is {terms.rounds:,} hands, and this page plays at most {LONGEST_TRIP:,}. "
            "Stay fewer hours."
        )
    return terms
