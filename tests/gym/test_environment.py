import re
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from cutcard import Chart, CutcardError, Event, Shoe, act, analyze, deal, shuffle
from cutcard.engine.cards import DECK
from cutcard.engine.shoe import discard
from cutcard.strategy.chart_rows import cell_move
from cutcard.strategy.true_count import Counting
from tests.support import random_rules, seeds

NAME = "cutcard.gym:Cutcard-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options", [{}, {"rules": "five-card", "count": "ko", "render_mode": "ansi"}]
)
def test_gymnasiums_own_checks(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_make_vec():
    envs, ended = gymnasium.make_vec(NAME, 3, rules="2D LS", count="hi-lo"), 0
    envs.reset(seed=1)
    for _ in range(50):
        observations, _, terminated, _, info = envs.step(envs.action_space.sample())
        assert observations in envs.observation_space and info["action_mask"].shape == (3, 7)
        ended += terminated.sum()
    assert ended > 30


def test_following_the_chart_under_a_shuffler_wins_the_exact_value(soak):
    rules = "1D H17 6:5 LS CSM"
    env, exact, rewards = gymnasium.make(NAME, rules=rules), analyze(rules), []
    for round in range(soak(3000, 60_000)):
        env.reset(seed=None if round else 1)
        is_over = False
        while not is_over:
            view = env.unwrapped.view()
            _, reward, is_over, _, info = env.step(exact.chart.move(view) if view.legal else 0)
            assert not info["illegal"]
        rewards.append(reward)
    assert abs(fmean(rewards) - exact.basic_ev) < 2.5 * stdev(rewards) / len(rewards) ** 0.5


@seeds(2, 10)
def test_sampled_actions_under_random_rules_agree_with_the_view(seed):
    rules = random_rules(rng := Random(seed), decks=1, penetration=95)
    env = gymnasium.make(NAME, rules=rules, count="hi-lo")
    (observation, info), table = env.reset(seed=seed), env.unwrapped
    for _ in range(600):
        view, mask, action = table.view(), info["action_mask"], rng.randrange(7)
        running, _, unseen = view.count()
        assert observation in env.observation_space
        assert observation[-1] == np.clip(Counting().true_count(running, unseen, rules), -40, 40)
        assert {table.actions[at] for at in np.flatnonzero(mask)} == {*(view.legal or ["stand"])}
        observation, reward, is_over, _, info = env.step(action)
        idle = 6 if mask[6] else 0
        assert (info["illegal"], info["action"]) == (
            (False, action) if mask[action] else (True, idle)
        )
        seat = table.view().seats[0]
        assert reward == (seat.net / seat.bet.cents if is_over else 0)
        if is_over or rng.random() < 0.05:
            observation, info = env.reset()


def test_the_shoe_carries_over_and_a_seed_repeats_a_run():
    def run(env):
        env.reset(seed=5)
        return [
            (env.reset()[0], env.render(), env.unwrapped.view().shoe.cards_left) for _ in range(9)
        ]

    env = gymnasium.make(NAME, render_mode="ansi")
    first = run(env)
    assert first == run(env) and first[-1][2] < 312 - 40 and "??" in first[0][1]
    with pytest.raises(CutcardError, match="from 0 to 6"):
        env.step(7)


def test_the_manuals_agent_learns(capsys, soak):
    manual = (Path(__file__).parents[2] / "docs/gym.md").read_text("utf-8")
    agent, _ = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(agent.splitlines()) <= 30
    rounds = soak(10_000, 40_000)
    exec(agent.replace("2_000_001", str(rounds + 1)).replace("20_000", str(rounds // 4)), {})
    first, *_, last = map(float, re.findall(r"([\d.]+)%", capsys.readouterr().out))
    assert 0.6 < last < min(first, soak(12, 8))


@pytest.mark.long
def test_a_chart_from_a_function():
    exact = analyze("1D H17 LS")

    def choose(hand, upcard):
        values = exact.hand(hand.cards, upcard)
        return max(values, key=values.get)

    chart = Chart.from_function(choose)
    assert exact.value_of(chart) == pytest.approx(exact.ev, abs=0.0001)
    assert exact.value_of(Chart(chart.rows)) == pytest.approx(exact.basic_ev, abs=0.0004)
    assert (chart.cell("S18", 4), chart.cell("H11", 4), chart.cell("S12", 9)) == ("Ds", "Dh", "H")
    assert chart._repr_html_().count("#5cbf9b") == 1 + str(chart.rows).count("Ds")


def test_mimicking_the_dealer_and_functions_that_give_no_move():
    chart = Chart.from_function(lambda hand, _: "h" if hand.value.total < 17 else "STAND")
    assert analyze().value_of(chart) == pytest.approx(-0.057, abs=0.001)
    for answer, message in ((9, "not a move"), ("split", "cannot split"), ("insure", "insure")):
        with pytest.raises(CutcardError, match=message):
            Chart.from_function(lambda *_, answer=answer: answer)


def test_what_a_function_falls_back_on():
    def choose(hand, _):
        if hand.value.total == 16:
            return "split" if hand.from_split else np.int64(4)
        return int(hand.value.total < 16)

    chart = Chart.from_function(choose)
    assert [chart.cell(row, "A") for row in ("P8", "H16", "H15", "H17")] == ["Rp", "Rs", "H", "S"]


def test_it_gives_learning_libraries_flat_observations_and_masks():
    env = gymnasium.wrappers.FlattenObservation(gymnasium.make(NAME, rules="LS 5CC"))
    for seed in range(40):
        (flat, info), inner = env.reset(seed=seed), env.unwrapped
        mask, view = env.get_wrapper_attr("action_masks")(), inner.view()
        assert mask.dtype == bool and (mask == info["action_mask"]).all()
        if view.legal:
            seen = inner.observation_of(view.hand, view.dealer.cards[0], view.legal)
            assert (env.observation(seen) == flat).all()


def test_a_generator_that_is_set_by_hand_and_an_action_in_an_array():
    def run():
        (env := gymnasium.make(NAME)).reset()
        env.unwrapped.np_random = np.random.default_rng(3)
        return [(env.reset()[0], env.step(np.array([0]))[:2]) for _ in range(5)]

    assert run() == run()


def test_an_event_is_still_a_dataclass_with_a_view():
    event = deal("classic", shuffle("classic"), 5).events[0]
    assert replace(event, card=None).view == event.view and "view=View(" in repr(event)
    assert [*asdict(event)] == ["kind", "view", "at", "card", "action"]
    assert event == Event(event.kind, event.view, event.at, event.card)


def test_without_events_the_round_is_the_same():
    told, untold = (
        act(
            deal("classic", shuffle("classic", Random(1), top="8 6 8"), 5, events=e).round,
            "p",
            events=e,
        )
        for e in (True, False)
    )
    assert told.round == untold.round and told.events and untold.events == ()


@pytest.mark.parametrize("rng", [Random(1), np.random.default_rng(1)])
def test_every_order_of_the_tray_is_as_likely(rng):
    trays = Counter(
        discard(discard(Shoe((), discards=DECK[:1]), DECK[1:3], rng), DECK[3:4], rng).discards
        for _ in range(4800)
    )
    assert len(trays) == 24 and max(abs(times - 200) for times in trays.values()) < 50


@pytest.mark.long
@pytest.mark.parametrize("game", ["spanish-21", "free-bet"])
def test_an_agent_sees_enough_of_a_variant_to_follow_its_chart(game):
    table, analysis, seen = gymnasium.make(NAME, rules=game).unwrapped, analyze(game), {}

    def agent(hand, upcard, legal):
        """It keeps to its first answer for each observation."""
        move = cell_move(analysis.chart.rows, hand, upcard, legal)
        observation = table.observation_of(hand, upcard, legal)
        assert observation in table.observation_space
        return seen.setdefault(observation, move)

    # It cannot tell a suited 6-8 from a 7-7 that may not split again.
    assert analysis.value_of(agent) == pytest.approx(analysis.basic_ev, abs=1e-7)
