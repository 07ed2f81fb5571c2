import csv
import json
from math import hypot

import pytest

from cutcard import CutcardError, Rules, analyze, simulate
from cutcard.analysis import index_cache
from cutcard.engine.count import HI_LO
from cutcard.importing.own_indices import read_indices
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.ramp import ONE_TO_TWELVE
from cutcard.strategy.true_count import Counting
from tests.support import assert_refused, rows, run, run_process, with_long

GAMES = {(row["rules"], row["count"]) for row in rows("indices.csv")}
USUAL = [("classic", "hi-lo")]


def plays(found):
    return {(*each.play[:2], *each.play[3:]): each.index for each in found}


@pytest.mark.parametrize(("rules", "count"), with_long(USUAL, *sorted(GAMES - {*USUAL})))
def test_the_reference_indices(rules, count):
    found = plays(analyze(rules).indices(count))
    for row in (
        row for row in rows("indices.csv") if (row["rules"], row["count"]) == (rules, count)
    ):
        own = found[row["hand"], row["upcard"], row["action_at_or_above"], row["action_below"]]
        is_clear = min(float(row["margin_at"]), -float(row["margin_below"])) > 0.002
        # The reference judged two cards alone, and so may stand one count late.
        late = not is_clear and (row["action_at_or_above"], row["action_below"]) == ("stand", "hit")
        assert -late - (not is_clear) <= own - int(row["index"]) <= (not is_clear), row


def test_16_against_a_ten_is_judged_on_three_cards_too():
    assert plays(analyze().indices())["H16", "T", "stand", "hit"] == 0


@pytest.mark.parametrize(
    ("rules", "some"),
    with_long([("classic", slice(12))], ("2D H17 LS", slice(12)), ("classic", slice(2, 3))),
)
def test_gains_add_up_to_what_the_simulator_finds(rules, some, soak):
    found = analyze(rules).indices()[some]
    plain, indexed = (
        simulate(rules, soak(40e6, 100e6), seed=1, ramp=str(ONE_TO_TWELVE), indices=indices)
        for indices in (None, found)
    )
    allowed = 2 * hypot(plain.standard_error, indexed.standard_error)
    assert indexed.ev - plain.ev == pytest.approx(sum(each.gain for each in found), abs=allowed)
    assert allowed < 1.2e-4


@pytest.mark.long
def test_the_gain_on_long_hands_is_what_the_simulator_finds_with_one_deck():
    found = [each for each in analyze("1D H17").indices() if each.play[:2] == ("H16", "T")][:1]
    plain, indexed = (
        simulate("1D H17", 100e6, seed=1, ramp=str(ONE_TO_TWELVE), indices=indices)
        for indices in (None, found)
    )
    assert indexed.ev - plain.ev == pytest.approx(found[0].gain, rel=0.1)


@pytest.mark.parametrize("edit", [('"A",3', '"A",7'), ("e-05", "e-04"), ("]]", "]")])
def test_an_edited_cache_is_worked_out_again(edit, home, monkeypatch):
    real, key = analyze().indices(), IndexKey(Rules(), Counting())
    table = index_cache.indices_for(key, analyze().chart)

    def at_once(*_):
        return (yield from ()) or table

    monkeypatch.setattr(index_cache, "index_table", at_once)
    monkeypatch.setattr(index_cache, "_folder", lambda: home)
    monkeypatch.setattr(index_cache, "_known", {})
    analyze().indices()
    [path], _ = home.iterdir(), index_cache._known.clear()
    path.write_text((text := path.read_text()).replace(*edit, 1))
    assert path.read_text() != text
    assert analyze().indices() == real and path.read_text() == text


def test_only_so_many_games_are_kept(home, monkeypatch):
    monkeypatch.setattr(index_cache, "_folder", lambda: home)
    for tag in range(35):
        analyze("CSM").indices([tag / 2, *[0] * 9])
    assert len(list(home.iterdir())) == len(index_cache._known) == 32


def test_gains_come_in_order_and_the_list_can_be_played():
    found = analyze().indices(top=12)
    assert [each.gain for each in found] == sorted((each.gain for each in found), reverse=True)
    assert [each.play[:2] for each in found[:2]] == [("insurance", "A"), ("H16", "T")]
    by_name, listed = (simulate(rounds=1e4, seed=1, indices=each) for each in ("top12", found))
    assert by_name.ev == listed.ev


@pytest.mark.long
def test_unusual_rules_and_own_tags_get_indices_of_every_kind():
    found = plays(analyze("1D H17 ES NDAS D9 PEN60").indices([0, 1, 1, 2, 2, 1, 1, 0, 0.5, -2]))
    moves = {move for key in found for move in key[2:]}
    assert moves == {"insure", "decline", "hit", "stand", "double", "split", "surrender"}
    assert not [key for key in found if "double" in key and key[0] in ("H8", "S19")]


def test_a_shuffling_machine_has_none_and_a_dealt_shoe_is_refused():
    assert analyze("CSM").indices() == []
    with pytest.raises(CutcardError, match="Remove no cards"):
        analyze(removed="5").indices()


@pytest.mark.parametrize("rules", with_long(["classic"], "2D H17 LS"))
def test_the_command_lists_writes_and_keeps_them(rules, home, tmp_path, monkeypatch):
    command, is_usual = ["indices", "--rules", rules, "--top", 25], rules == "classic"
    listed = json.loads((run if is_usual else run_process)(*command, "--json").stdout)
    if not is_usual:  # another process worked them out, and kept them where a user's are
        monkeypatch.setattr(index_cache, "_folder", lambda: home / "indices")
    assert len(listed["indices"]) == 25 and 0.8 < listed["indices"][-1]["share"] < 1
    monkeypatch.setattr(index_cache, "_known", {})
    monkeypatch.setattr(index_cache, "index_table", None)  # so these are the kept ones
    found = analyze(rules).indices(top=25)
    assert [each["gain"] for each in listed["indices"]] == [each.gain for each in found]

    for name in ("mine.csv", "card.pdf"):
        assert run(*command, "-o", tmp_path / name).stdout
    assert read_indices(tmp_path / "mine.csv", None).indices == tuple(i.play for i in found)
    assert len(list(csv.reader((tmp_path / "mine.csv").open()))) == 26
    assert b"/Count 2" in (tmp_path / "card.pdf").read_bytes()
    assert_refused(run("indices", "--top", 0), "from 1 to")


@pytest.mark.long
@pytest.mark.parametrize(("game", "own_rows"), [("spanish-21", "S"), ("free-bet", "free")])
def test_a_variants_indices_gain_what_they_say_and_read_back(game, own_rows, tmp_path):
    found, fresh = analyze(game).indices(), round(HI_LO.start(Rules.parse(game)) / 6)
    ramp = ",".join(f"{step.least + fresh}:{step.size:g}" for step in ONE_TO_TWELVE.steps)
    plain, indexed = (
        simulate(game, 60e6, seed=1, ramp=ramp, indices=indices) for indices in (None, found[:20])
    )
    assert indexed.ev - plain.ev == pytest.approx(sum(each.gain for each in found[:20]), rel=0.15)
    assert found[-1].gain > -0.01 * sum(each.gain for each in found)
    assert any(each.hand.startswith(own_rows) for each in found)
    run("indices", "--rules", game, "-o", tmp_path / "own.csv")
    assert read_indices(tmp_path / "own.csv", None).indices == tuple(each.play for each in found)
