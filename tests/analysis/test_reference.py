"""Figures from independent programs, at their stated tolerances."""

from functools import cache

import pytest

from cutcard import analyze
from cutcard.kernels import builds
from tests.support import rows

pytestmark = pytest.mark.usefixtures("each_build")
analysis_with = cache(lambda build, rules: analyze(rules))
exactly = lambda text: pytest.approx(float(text), abs=1e-9)  # noqa: E731


def analysis_of(rules):
    return analysis_with(builds.current(), rules)


@pytest.fixture
def some_rows(soak):
    """Every row with --long. Otherwise a sample."""
    every = soak(3, 1)

    def sample(name, **cells):
        return [row for row in rows(name) if cells.items() <= row.items()][::every]

    return sample


def test_dealer_probabilities():
    for row in rows("dealer_probabilities.csv"):
        dealer = analysis_of(f"{row.pop('decks')}D {row.pop('soft17')}").dealer[row.pop("upcard")]
        assert dealer == {name.removeprefix("p"): exactly(chance) for name, chance in row.items()}


def test_each_moves_value(some_rows):
    for row in some_rows("hand_ev.csv"):
        values = analyze(row["rules"], row["removed"]).hand(row["hand"], row["upcard"])
        moves = ("stand", "hit", "double", "split")
        assert values == {move: exactly(row[move]) for move in moves if row[move]}, row


def test_the_edge_with_the_best_play(some_rows):
    for row in some_rows("overall_ev.csv"):
        assert analysis_of(row["rules"]).ev == exactly(row["ev"]), row


def test_every_cell_of_the_charts():
    for row in rows("basic_strategy.csv"):
        rules, hand, *cells = row.values()
        assert list(analysis_of(rules).chart.rows[hand]) == cells, (rules, hand)


def test_the_edge_when_following_the_chart():
    for row in rows("basic_strategy_ev.csv"):
        assert analysis_of(row["rules"]).basic_ev == exactly(row["ev"]), row


@pytest.mark.parametrize(
    ("strategy", "value", "points"), [("composition", "ev", 0.002), ("total", "basic_ev", 0.006)]
)
def test_published_house_edges(strategy, value, points, some_rows):
    for row in some_rows("published_house_edge.csv", strategy=strategy, shuffle="every_hand"):
        edge = -100 * getattr(analysis_of(row["rules"]), value)
        assert edge == pytest.approx(float(row["edge_percent"]), abs=points), row


def test_each_moves_value_in_the_variants():
    for row in rows("games_hand_ev.csv"):
        values = analysis_of(row["rules"]).hand(row["hand"], row["upcard"])
        expected = {move: float(row[move]) for move in ("stand", "hit", "double") if row[move]}
        assert values.keys() - {"split", "surrender"} == expected.keys(), row
        assert {move: values[move] for move in expected} == pytest.approx(expected, abs=1e-8), row


def test_the_variants_edges_and_what_their_charts_give_up():
    for row in rows("games_ev.csv"):
        analysis = analysis_of(row["rules"])
        assert analysis.ev == pytest.approx(float(row["ev"]), abs=1e-4), row
        assert 0 <= analysis.ev - analysis.basic_ev < 3e-4, row
