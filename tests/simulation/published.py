"""Simulated figures beside published ones. The quick tests use few rounds; validation uses many."""

from math import hypot
from typing import NamedTuple

from cutcard import analyze, simulate
from cutcard.text.notation import PRESETS
from tests.support import rows

RAMP = "0:1,1:2,2:4,3:6,4:8,5:10,6:12"


class Check(NamedTuple):
    what: str
    found: float
    wanted: float
    allowed: float

    @property
    def passes(self):
        return abs(self.found - self.wanted) <= self.allowed


def presets_against_the_analyzer(rounds):
    for preset in PRESETS:
        result = simulate(f"{preset} CSM", rounds, seed=1)
        yield Check(f"{preset} CSM", result.ev, analyze(preset).basic_ev, 4 * result.standard_error)


def whole_games(rounds):
    """The sources are in tests/data/README.md."""
    for name, options, ev, error, sd in (
        ("flat", {}, -0.00426, 0.00001, 1.154),
        ("Hi-Lo", {"ramp": RAMP}, 0.0093, 0.0001, 3.21),
        ("Hi-Lo, I18", {"ramp": RAMP, "indices": "i18", "unit": 5}, 0.0136, 0.0001, 3.31),
    ):
        result = simulate("classic", rounds, seed=2, **options)
        yield Check(f"{name}: win", result.ev, ev, 4 * hypot(result.standard_error, error))
        yield Check(f"{name}: SD", result.sd, sd, 0.01 * sd)
    yield Check("Hi-Lo, I18: average bet", result.average_bet, 1.90, 0.02)
    score_error = 2 * 20.4 * hypot(result.standard_error, 0.0001) / 0.0136
    yield Check("best 1-12 SCORE", result.to_dict()["best_ramp"]["score"], 20.4, 4 * score_error)


def true_counts(rounds):
    found = simulate("classic", rounds, seed=3).to_dict()["by_count"]
    for row in rows("true_counts.csv"):
        name, count = row["true_count"], int(row["true_count"].lstrip("<>="))
        beyond = {"<": range(-99, count + 1), ">": range(count, 99)}.get(name[0], [count])
        own = [each for each in found if each["count"] in beyond]
        share = sum(each["frequency"] for each in own)
        edge = sum(each["frequency"] * each["ev"] for each in own) / share
        error = hypot(float(row["standard_error"]) / 100, 1.15 / (share * rounds) ** 0.5)
        yield Check(f"edge at {name}", edge, float(row["edge_percent"]) / 100, 4 * error)
        # The source has no burn card, which moves the cut card by one place.
        yield Check(f"share at {name}", share, float(row["frequency"]), 0.0008 + 0.004 * share)


def cut_card_edges(rounds, every=1):
    published = [row for row in rows("published_house_edge.csv") if row["shuffle"] == "cut_card"]
    for row in published[::every]:
        # The source does not say where its cut card is. One deck is commonly dealt half way.
        one_deck = row["rules"].startswith("1D")
        result = simulate(row["rules"] + (" PEN50" if one_deck else " PEN75"), rounds, seed=4)
        allowed = (0.0003 if one_deck else 0.0001) + 4 * result.standard_error
        yield Check(row["rules"], -result.ev, float(row["edge_percent"]) / 100, allowed)


def plans(rounds):
    for row in rows("plans.csv"):
        comes_and_goes = {key: row[key] or None for key in ("enter_at", "leave_at", "walk")}
        result = simulate("classic", rounds, seed=5, ramp=row["ramp"], **comes_and_goes)
        allowed = 4 * hypot(result.standard_error, float(row["standard_error"]))
        yield Check(f"{row['ramp']}: win", result.ev, float(row["ev"]), allowed)
        yield Check(f"{row['ramp']}: SD", result.sd, float(row["sd"]), 0.01 * float(row["sd"]))


def computed_indices(rounds):
    """Each check is of what the computed ones win beyond the published ones, if it falls short."""
    for rules, computed, book, errors in (
        ("6D H17 LS", "top22", "i18+fab4", 2),
        ("classic", "top18", "i18", -2),
    ):
        ours, theirs = (
            simulate(rules, rounds, seed=6, ramp=RAMP, indices=indices)
            for indices in (computed, book)
        )
        least = theirs.ev + errors * hypot(ours.standard_error, theirs.standard_error)
        yield Check(f"{rules}: {computed} over {book}", ours.ev, max(ours.ev, least), 0)
