import json
import os
from dataclasses import replace

import pytest

from cutcard import analyze
from cutcard.planning.as_dealt import ev_as_dealt
from tests.support import assert_refused, rows, run, run_process


def test_hand():
    result = json.loads(run("hand", "10h, 6", "--up", "t", "--rules", "LS", "--json").stdout)
    assert (result["ev"], result["best"]) == (analyze("LS").hand("T 6", "T"), "surrender")
    said = run("hand", "T", "4", "--up", "A", "--rules", "ES").stdout
    assert "offer:\n  Surrender  -0.500000  best" in said and "no blackjack:\n  Hit" in said


def test_edge_in_words_and_by_rule():
    said = run("edge", "--rules", "H17 6:5 LS", "--bet", "$50", "--details").stdout
    hourly = -ev_as_dealt(analyze("H17 6:5 LS")).value * 5000
    assert f"costs ${hourly:.2f} ± $0." in said and "adds  1.360%  Blackjack pays 6 to 5" in said
    result = json.loads(run("edge", "--rules", "european", "--json").stdout)
    assert list(result["rule_effects"]) == ["D9", "SP2", "ENHC"]
    assert analyze().ev + sum(result["rule_effects"].values()) == pytest.approx(result["ev"])


def test_chart_as_csv_and_pictures(tmp_path):
    published = [row for row in rows("basic_strategy.csv") if row["rules"].startswith("6D H17")]
    run("chart", "--rules", "H17 LS", "--output", tmp_path / "c.csv")
    header, *lines = (tmp_path / "c.csv").read_text().splitlines()
    assert header == "hand,2,3,4,5,6,7,8,9,T,A"
    wanted = [",".join(list(row.values())[1:]) for row in published]
    assert [line for line in lines if not line.startswith(("H4", "S12"))] == wanted
    for name, start in {"c.PNG": b"\x89PNG", "c.pdf": b"%PDF", "c.svg": b"<?xml"}.items():
        run("chart", "--output", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_chart_in_the_terminal_minds_no_color():
    coloured = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
    assert "48;" in run_process("chart", env=coloured).stdout
    assert "48;" not in run_process("chart", env=coloured | {"NO_COLOR": "1"}).stdout
    assert "stand, but hit with 3 cards or more" in run("chart", "--rules", "5CC").stdout


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["hand", "A A", "--up", "A", "--removed", "A A", "--rules", "1D"], "Too many"),
        (["hand", "AS 5", "--up", "AS", "--rules", "1D"], "Too many of AS"),
        (["edge", "--rules", "1D", "--removed", "T " * 16 + "5 6 7 8 9 " * 4], "could run out"),
        (["chart", "--output", "chart.docx"], ".pdf"),
    ],
)
def test_impossible_input(arguments, word):
    assert_refused(run(*arguments), word)


def test_a_persons_own_chart_and_what_it_costs(tmp_path):
    best, path = analyze(), tmp_path / "mine.csv"
    path.write_text("hand,2,3,4,5,6,7,8,9,T,A\n16,S,S,S,S,S,H,H,H,S,H\n12,S,H,S,S,S,H,H,H,H,H")
    result = json.loads(run("chart", "--strategy", path, "--json").stdout)
    found = [list(each.values())[:4] for each in result["differences"]]
    assert sorted(found) == [["H12", "2", "S", "H"], ["H16", "T", "S", "H"]]
    own = replace(best.chart, rows={row: tuple(cells) for row, cells in result["rows"].items()})
    assert result["basic_ev"] == best.value_of(own) < best.basic_ev
    # Against different upcards, the costs add up.
    costs = [each["cost"] for each in result["differences"]]
    assert sum(costs) == pytest.approx(best.basic_ev - result["basic_ev"], abs=1e-15)
    said = run("chart", "--strategy", path).stdout
    assert "12 against 2      S      H" in said and "Note: The computed chart filled" in said


@pytest.mark.parametrize(
    ("typed", "cards", "words"),
    [("16", "T 6", "16, as 10 and 6,"), ("soft 18", "A 7", "as A and 7"), ("10-6", "T 6", "16")],
)
def test_a_hand_by_its_total(typed, cards, words):
    result = json.loads(run("hand", typed, "--up", "9", "--json").stdout)
    assert result["ev"] == analyze().hand(cards, "9")
    assert words in run("hand", *typed.split(), "--up", "9").stdout
