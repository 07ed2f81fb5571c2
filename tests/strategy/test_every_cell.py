"""Each cell of a file is understood, or is plainly no part of it, or is named in a refusal."""

import json
import subprocess
import sys

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from cutcard import CutcardError, Rules
from cutcard.importing.plan_file import plan_text, read_plan_file, read_plan_text
from cutcard.importing.plan_options import KEYS, plan_from
from cutcard.strategy.chart_rows import ROWS, SECTIONS, UPCARDS
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18
from cutcard.strategy.plan import Plan
from tests.strategy.reading import (
    FILES,
    HEADER,
    TOP,
    alike,
    chart_in,
    computed,
    indices_in,
    workbook,
)

LIST = "Hand,Dealer,Index,Move"
MARKDOWN_TOP = f"|{TOP.replace(',', '|')}|\n{'|-' * 11}|"


def plays(text):
    return indices_in(text.split()).indices


@pytest.mark.parametrize(
    ("text", "game", "twin"),
    [
        (f"{LIST},Rules\n11,A,1,D,S17\n11,A,-1,D,H17\n12,3,2,S,", {}, "11,A,1,d,h 12,3,2,s,h"),
        (f"{HEADER},Game\nH11,A,1,d,h,S17\nH11,A,-1,d,h,H17", {"rules": "H17"}, "11,A,-1,d,h"),
        (f"{HEADER},H17\nH10,A,4,d,h,no\nH10,A,3,d,h,yes", {}, "10,A,4,d,h"),
        (f"{HEADER},Dealer soft 17\n10,A,4,d,h,stands\n10,A,3,d,h,hits", {}, "10,A,4,d,h"),
        (f"{HEADER},decks\nH12,2,4,s,h,1-2\nH12,2,3,s,h,4-8", {"rules": "2D"}, "12,2,4,s,h"),
        (f"{HEADER},count\nH12,2,3,s,h,Hi-Lo\nH12,2,6,s,h,Zen", {"count": "zen"}, "12,2,6,s,h"),
        (f"{LIST},Notes\n12,3,2,S\n15,A,5,S,H17 only", {}, "12,3,2,s,h"),
        ("Play,S17,H17,Move\n10 v A,4,3,D\n11 v A,1,-,D", {"rules": "H17"}, "10,A,3,d,h"),
        ("Play,Index,H17 index,Move\n10 v A,4,3,D\n9 v 2,1,,D", {"rules": "H17"},
         "10,A,3,d,h 9,2,1,d,h"),
        (f"S17\n{LIST}\n10,A,4,D\nH17\n{LIST}\n10,A,3,D\n15,A,5,S", {}, "10,A,4,d,h"),
        (f"{LIST}\n10,A,4,D\n9,2,1,D\nH17 only\n10,A,3,D", {"rules": "H17"},
         "10,A,3,d,h 9,2,1,d,h"),
    ],
)  # fmt: skip
def test_the_game_chooses_among_rows_columns_and_parts(saved, text, game, twin):
    assert indices_in(saved(text), **game).indices == plays(twin)


def test_the_game_chooses_among_a_workbooks_charts(saved):
    charts = {rule: computed(Rules.parse(f"1D {rule}")) for rule in ("H17", "S17")}
    sheets = {rule: [row.split(",") for row in c.to_csv().split()] for rule, c in charts.items()}
    for rule, chart in charts.items():
        assert chart_in(saved(workbook(sheets)), rule).chart == chart


def test_a_title_over_the_whole_chart_only_describes_it(saved):
    chart = computed(Rules.parse("1D H17"))
    reading = chart_in(saved(f"Single deck, dealer hits soft 17\n{chart.to_csv()}"))
    assert reading.chart == chart and "another game" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADER},rules\nH16,T,0,s,h,H17", "row 2: by the column 'rules'"),
        (f"{HEADER},system\nH16,T,0,s,h,Mentor", "column 'system': 'Mentor'"),
        (f"{HEADER},cards\nH16,T,0,s,h,3", "'3' under 'cards'"),
        (f"{LIST},Use\n16,T,0,S,yes\n15,T,4,S,no", "'yes' under 'Use'"),
        (f"{LIST},Decks\n12,2,3,S,6\n12,3,2,S,\n12,2,4,S,2", "row 3, column 'Decks'"),
        ("Play,Min TC,Max TC,Move\n16 v 10,0,4,S", "'Min TC' and 'Max TC' could each"),
        ("Play,Running count,Move\n16 v 10,0,S", "'Running count' is a running count"),
        (f"{LIST},Notes\n16,T,0,S,with three or more cards", "row 2: the remark"),
        (f"{LIST},Notes\n10,A,4,D,+3 in H17", "row 2: the remark"),
        (f"{LIST},Notes\n10,A,4,D,no longer used", "row 2: the remark"),
        (f"{LIST}\n16,T,0,S,4", "row 2: it has more cells"),
        (f"{LIST}\n16,T,3¹,S", "row 2, column index: '3\\*' has a footnote mark"),
        (f"{LIST}\n13,2,-1,Hit\nHit at or below the index", "row 3: .* by one"),
        (f"{LIST}\nSoft\n19,6,1,D\nOthers\n16,10,0,S", "row 5: '16' may be soft or hard"),
        (f"{LIST}\nSoft\nA8,6,1,D\n16,10,0,S", "row 4: '16' may be soft or hard"),
        (f"{HEADER},H17\nH10,A,3,d,h,1", "'1' under 'H17'"),
        ("Play,Zen index,Move\n16 v 10,0,S", "only 'Zen index'"),
        (f"{LIST}\n16,T,0,S\nNo longer used\n13,2,-1,H", "row 4: it is under 'No longer used'"),
        (f"16,10,0,Stand\n{LIST}\n12,3,2,S", "row 1: the remark '16 10 0 Stand'"),
        ("Play,Index\nDoubles\n12 v 6,8", "row 3: under 'Doubles'"),
        (f"Hard\n{TOP}\n15,,,,,,,,,0-,", "row 3: no column says which moves"),
        (f"{LIST}\n19,6,1,D", "'19' may be soft or hard"),
        (f"{LIST}\n16,9,<0,Hit", "row 2: no column says which moves"),
        (f"{TOP}\n12,3+,2+,0-,S,S,S,H,H,H,H", "row 2, column 7: 'S' is no index"),
        (f"{LIST}\n12,3,2,S\n13,2,(1),S", "row 3, column index: '\\(1\\)' may be -1 or 1"),
        (f"{TOP}\n12,3,2,0,(2),(1),,,,,", "row 2, column 5: '\\(2\\)' may be"),
        (f"Negative indices\n{LIST}\n13,2,1,H", "row 3: .* 'Negative indices'"),
        (f"{LIST}\n12,3,2,S\nNot learnt yet\n12,2,3,S", "row 4: it is under 'Not learnt yet'"),
        (f"{LIST}\n12,3,2,S\nDad's\n12,2,3,S", "row 4: it is under"),
        (f"{LIST},Notes\n12,3,2,S,not using this one yet", "row 2: the remark"),
        (f"{LIST},Notes\n12,3,2,S,running count", "row 2: 'running count' is a running count"),
        (f"{LIST}\n12,3,2,S\nAll indices are for the running count", "row 3: .* running count"),
        (f"{LIST}\n12,3,2,S\nAdd 1 to every index", "row 3: the remark"),
        (f"{LIST}\n12,3,2,S\nInsurance: decline at +3", "row 3: .* the other side"),
        (f"{LIST}\n12,3,2,S\nInsurance: take at -2 or less", "row 3: .* the other side"),
        (f"{HEADER}\nH16,T,hit at +3,stand,hit", "row 2: .* the other side"),
        (f"{HEADER}\n16,10,0,stand,stand", "row 2: it has stand on both sides"),
        (f"{TOP.replace(',', ' ')}\n12 3+ 2+\n9 1+ 3+", "row 2: it has too few cells"),
    ],
)
def test_what_may_change_an_index_is_refused_by_name(saved, text, cause):
    with pytest.raises(CutcardError, match=cause):
        indices_in(saved(text))


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("Play,Index\n16 vs 10,0\n15 vs 10,+4\n15 vs 10,0", "16,T,0,s,h 15,T,4,s,h 15,T,0,r,h"),
        ("Fab 4\nPlay,Index\n15 v A,2", "15,A,2,r,h"),
        ("Play,Deviation\n12 v 3,Stand at +2\n12 v 4,Hit if TC < 0", "12,3,2,s,h 12,4,0,s,h"),
        ("Hand,Dealer,Surrender at\n15,9,2", "15,9,2,r,h"),
        ("Play,TC,,Play,TC\n12 v 3,2,,9 v 7 (double),3", "12,3,2,s,h 9,7,3,d,h"),
        (f"{LIST}\nA,8,6,1,Double\n10,10,6,4,Split", "S19,6,1,d,s PT,6,4,p,s"),
        (f"{LIST}\nSurrender\n16,9,<0,Don't surrender", "16,9,0,r,h"),
        (f"{LIST},Why,EV\n16,10,0,S,Stand at 0 or more,0.2", "16,T,0,s,h"),
        (f"{LIST},Direction\n13,2,-2,H,at-or-below", "13,2,-1,s,h"),
        ("Surrender,8,9,10,A\n16,4+,-1-,,\n15,,2+,,", "16,8,4,r,h 16,9,0,r,h 15,9,2,r,h"),
        (f"Pairs\n{TOP}\nTT,,,6+,,,,,,,\nInsurance: take at 3+", "ins,A,3,i,x PT,4,6,p,s"),
        (f"{LIST}\n12,3,2,S\nInsurance: no below 3", "ins,A,3,i,x 12,3,2,s,h"),
        (f"Tier 1\n{LIST}\n12,3,2,S\nTier 2\n12,2,3,S", "12,3,2,s,h 12,2,3,s,h"),
        (f"{LIST}\n12,3,2,S\nTrue count = running count / decks left", "12,3,2,s,h"),
        (f"{TOP}\n9,9,-1,,,,,,,,,", "P9,2,-1,p,s"),
        ('{"16 vs 10": {"index": 0, "action": "S"}}', "16,T,0,s,h"),
        ('{"hard": {"12": {"2": 3, "3": 2}}}', "12,2,3,s,h 12,3,2,s,h"),
        ('[{"total": 19, "isSoft": true, "isPair": false, "dealer": 6, "tc": 1, "action": "D"}]',
         "S19,6,1,d,s"),
    ],
)  # fmt: skip
def test_lists_and_grids_of_indices(saved, text, twin):
    assert indices_in(saved(text)).indices == plays(twin)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([f"{TOP},Notes", alike("16", "S") + ",hit with 3 cards"], "row 2: the remark 'hit with"),
        ([TOP, alike("16", "S"), "Split 10s"], "row 3: the remark 'Split 10s'"),
        ([TOP, alike("88", "H"), "Always split aces and eights"], "row 3: the remark"),
        ([TOP, alike("16", "S*"), "* see below"], "row 2 .*footnote mark"),
        ([MARKDOWN_TOP, "|16" + "|S" * 10, "", "Hit 16 with three cards."], "row 5: the remark"),
        ([f"{TOP},Cards", alike("16", "S") + ",3"], "'3' under 'Cards'"),
        ([f"{TOP},Rules", alike("16", "S") + ",H17", alike("15", "S")], "by the column 'Rules'"),
        ([TOP, alike("16 (3+ cards)", "S")], "row 2, column hand"),
        ([TOP, alike("A7 (17)", "S")], "row 2, column hand"),
        ([TOP, "8 or less,H,H,H,D,D,H,H,H,H,H"], "can hardly be for all of 8 or less"),
        ([TOP, "12,3+,2+,S,S,S,H,H,H,H,H"], "'3\\+' is an index"),
        ([TOP, alike("16", "S"), "S = Stand with 3 or more cards"], "row 3: the key"),
        ([TOP, alike("16", "S"), "15 vs A: surrender"], "row 3: the remark"),
        ([TOP, alike("16", "S"), "At high counts", alike("15", "S")], "under 'At high counts'"),
        (["Pairs (S = split)", TOP, alike("88", "S")], "row 1: .* a line of its own"),
        (["Hard totals: D = draw", TOP, alike("11", "D")], "row 1: .* a line of its own"),
        ([TOP, alike("88", "S"), alike("TT", "N")], "beside N, S may be split or stand"),
        ([TOP, alike("16", "H"), "When the shoe is hot", alike("15", "S")], "under 'When the"),
        (["Me", TOP, alike("16", "H"), "Dad", TOP, alike("15", "S")], "row 6: it is under 'Dad'"),
        (["Holding an ace", TOP, alike("7", "S")], "'7' may be the card beside an ace"),
        *(
            ([TOP, alike("16", "H"), remark], "row 3: the remark")
            for remark in (
                "No doubling",
                "Take even money",
                "Even money: yes",
                "Stand on sixteen against a king",
                "Rule of 45 applies",
            )
        ),
        ([json.dumps({"16": dict.fromkeys(UPCARDS, "S"), "15": "S" * 10})], "key '15'"),
        (['{"16": ["H", "S", "S", "S", "S", "S", "H", "H", "H", "H"]}'], "which upcard"),
        (['{"16": {"2": "S"}, "16": {"2": "H"}}'], "the key '16' twice"),
    ],
)
def test_what_may_change_a_move_is_refused_by_name(saved, lines, cause):
    with pytest.raises(CutcardError, match=cause):
        chart_in(saved("\n".join(lines)))


@pytest.mark.parametrize(
    ("lines", "row", "cell"),
    [
        ([TOP, alike("16", "X"), "X = Surrender if allowed, otherwise stand"], "H16", "Rs"),
        ([TOP, alike("99", "S"), "S,Split", "T,Stand"], "P9", "P"),
        ([TOP, alike("11", "D"), "H: Hit (take a card); D: Double or stand"], "H11", "Ds"),
        ([TOP, alike("10s", "P")], "PT", "P"),
        ([f"{TOP},Type", alike("18", "H") + ",soft"], "S18", "H"),
        ([f",{TOP}", "Soft," + alike("13", "S"), "," + alike("18", "H")], "S18", "H"),
        ([f"{TOP},Notes", alike("17", "H") + ",Always hit", "Double after split"], "H17", "H"),
        (["Ace plus", TOP, alike("7", "H")], "S18", "H"),
        (["Hard totals (H = hit, S = stand)", TOP, alike("12", "S")], "H12", "S"),
        ([TOP, alike("16", "H"), "Weiche Hände", alike("A7", "H")], "S18", "H"),
        ([TOP, alike("16", "S"), "Never take even money"], "H16", "S"),
        ([MARKDOWN_TOP, "|**12**" + "|**S**" * 10], "H12", "S"),
    ],
)
def test_keys_kinds_and_harmless_remarks(saved, lines, row, cell):
    assert set(chart_in(saved("\n".join(lines))).chart.rows[row]) == {cell}


def test_a_key_to_colours_is_not_lost(saved):
    rows = [TOP.split(","), alike("16", "H").split(","), [], ["Hit"], ["Surrender"]]
    with pytest.raises(CutcardError, match=r"row 6: 'Surrender' may be a key to colours"):
        chart_in(saved(workbook({"Mine": rows})))
    assert chart_in(saved(workbook({"Mine": rows[:-1]}))).chart.rows["H16"] == ("H",) * 10


def test_a_charts_line_on_insurance_is_said_to_be_no_part_of_it(saved):
    notes = chart_in(saved(f"{TOP}\n{alike('16', 'H')}\nInsurance: take at +3")).notes
    assert any("'Insurance: take at +3' is an index" in note for note in notes)


@pytest.mark.parametrize("key", ["bankroll", "unit", "rounds_per_hour"])
def test_a_point_that_may_mark_thousands_is_refused_in_a_plan_too(saved, key):
    with pytest.raises(CutcardError, match=r"'1\.000' is ambiguous"):
        plan_from(read_plan_file(saved(f"{key} = 1.000\nkelly = 1.000", "plan.toml")), computed)


def test_charts_in_json(saved):
    chart = computed(Rules.parse("1D H17 LS NDAS"))
    by_upcard = {up: {row: chart.cell(row, up) for row in ROWS} for up in UPCARDS}
    records = [
        {"hand": r, "dealer": up, "action": chart.cell(r, up)} for r in ROWS for up in UPCARDS
    ]
    ace_first = {row: [cells[-1], *cells[:-1]] for row, cells in chart.rows.items()}
    parts = {
        title: {"player": [r[1:] for r in rows], "moves": [chart.rows[r] for r in rows]}
        for title, rows in SECTIONS.items()
    }
    for value in (
        by_upcard,
        records,
        chart.rows,
        {"name": "Mine", "upcards": ["A", *UPCARDS[:-1]], "rows": ace_first},
        {"dealer": UPCARDS, "legend": {"H": "Hit", "S": "Stand"}, **parts},
    ):
        assert chart_in(saved(json.dumps(value), "mine.json")).chart == chart


def edited_workbook(saved, edit):
    rows = [LIST.split(","), ["16", "10", "0", "Stand"], ["12", "3", "2", "Stand"]]
    return saved(workbook({"Mine": rows}, lambda book: edit(book["Mine"])), "mine.xlsx")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda sheet: sheet.cell(5002, 2, "Insurance"), "over 5,000 rows"),
        (lambda sheet: sheet.cell(3, 101, "H17"), "over 100 columns"),
        (lambda sheet: setattr(sheet.row_dimensions[4], "hidden", True), "row 4: .* hidden"),
        (lambda sheet: setattr(sheet.column_dimensions["D"], "hidden", True), "row 3: .* hidden"),
        (lambda sheet: setattr(sheet["B4"], "font", Font(strike=True)), "row 4: .* struck out"),
        (lambda sheet: setattr(sheet["D3"], "comment", Comment("3+ cards", "")), "the remark"),
        (lambda sheet: sheet.cell(3, 4, "=1+1"), "row 3, column index: '=1\\+1'"),
        (lambda sheet: sheet.merged_cells.add("H1:XFD1000"), "merged cells"),
    ],
)
def test_a_workbook_hides_nothing(saved, edit, cause):
    with pytest.raises(CutcardError, match=cause):
        indices_in(edited_workbook(saved, edit))


def test_a_hidden_sheet_is_named_and_merged_cells_are_filled(saved):
    assert "hidden sheet 'Dropped'" in indices_in(FILES / "indices-hidden-sheet.xlsx").notes[1]
    merged = edited_workbook(saved, lambda sheet: sheet.merge_cells("E3:E4"))
    assert indices_in(merged).indices == plays("16,T,0,s,h 12,3,2,s,h")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{MARKDOWN_TOP}\n|16{'|S' * 10}\n|{'-' * 15_800}x", "row 4: .* over 2,000 characters"),
        (f"{TOP}\n{alike('16', 'S')}{',' * 100}x", "row 2: it has over 100 columns"),
        ('{"a": ' * 15 + "1" + "}" * 15, "nested over 10 deep"),
    ],
    ids=["a cell", "columns", "depth"],
)
def test_the_limits_that_keep_reading_quick(saved, text, cause):
    with pytest.raises(CutcardError, match=cause):
        chart_in(saved(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'indices = ["|{"-" * 15_800}x"]', "row 1 is over 2,000 characters"),
        (f"{'a.' * 5000}a = 1", "over 200 dots"),
        ('indices = ["16,T,0,s,h", "see page 3"]', "row 2"),
    ],
    ids=["an index", "a key", "a remark"],
)
def test_a_plans_text_has_limits_and_no_loose_lines(text, cause):
    with pytest.raises(CutcardError, match=cause):
        plan_from(read_plan_text("plan", text), computed)


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("blank", ['""', '" "', '","'])
def test_a_blank_value_in_a_plan_is_refused(key, blank):
    with pytest.raises(CutcardError, match=f"key {key}: It is blank"):
        read_plan_text("plan", f"{key} = {blank}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_plan_from_a_word_processor(saved, encoding):
    text = "rules\xa0=\xa0“8D\xa0H17”\r\n\xa0unit = \u2018€15’\r\n"
    options = read_plan_file(saved(text.encode(encoding), "plan.toml"))
    assert options == {"rules": "8D H17", "unit": "€15"}


def test_a_stored_plan_opens_without_the_reader_of_tables():
    """Which the static site has not fetched when it opens a save."""
    chart = computed(Rules.parse("1D H17 LS NDAS"))
    text = plan_text(Plan(chart=chart, indices=ILLUSTRIOUS_18 + FAB_4))
    program = (
        "import sys, cutcard.site.host, cutcard.site.coach_worker; from cutcard.store import codec;"
        "print(codec.write_plan(codec.read_plan(sys.argv[1])) == sys.argv[1]);"
        "print(*sorted(name.split('.')[2] for name in sys.modules if '.importing.' in name))"
    )
    said = subprocess.check_output([sys.executable, "-c", program, text], text=True)
    assert said.split() == ["True", "plan_file", "plan_options", "sources", "stored"]
