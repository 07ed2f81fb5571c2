import pytest

from cutcard import CutcardError, analyze
from cutcard.strategy.chart_rows import ROWS, SECTIONS, UPCARDS, row_label
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18
from tests.strategy.reading import FILES, HEADER, TOP, alike, chart_in, indices_in, workbook
from tests.support import DATA


@pytest.mark.parametrize("path", sorted(FILES.glob("chart-*")), ids=lambda path: path.name)
def test_each_sample_chart_is_the_classic_one(path):
    assert chart_in(path).chart == analyze().chart


@pytest.mark.parametrize("twin", sorted(FILES.glob("*.twin.csv")), ids=lambda path: path.name)
def test_each_sample_of_indices_equals_its_twin(twin):
    (path,) = {*FILES.glob(twin.name.replace("twin.csv", "*"))} - {twin}
    reading, rows = indices_in(path), len(twin.read_text().splitlines()) - 1
    assert reading.indices == indices_in(twin).indices
    assert reading.notes[0] == f"{rows} indices were read."


CAUSES = {
    "refuse-bare-grid.csv": "no header of upcards",
    "refuse-chart-17-plus-with-rs.csv": r"row 15, column A: 'Rs' can hardly be for all of 17\+",
    "refuse-digit-codes.csv": "no header of upcards",
    "refuse-indices-decks-column.csv": "row 2: by the column 'Decks'",
    "refuse-indices-rows-dropped.csv": "row 3",
}


@pytest.mark.parametrize("path", sorted(FILES.glob("refuse-*")), ids=lambda path: path.name)
def test_each_ambiguous_sample_is_refused(path):
    with pytest.raises(CutcardError, match=CAUSES[path.name]):
        (indices_in if "indices" in path.name else chart_in)(path)


SAVED_AS = {
    "as written": lambda text: text.encode(),
    "semicolons, a mark and CRLF": lambda text: (
        text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig")
    ),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "lower case": lambda text: text.lower().encode(),
    "10 for T": lambda text: text.replace(",T,", ",10,").replace("PT", "P10").encode(),
    "a title and empty rows": lambda text: (
        "Zoë's own,,\n\n" + text.replace("\n", "\n,,,\n")
    ).encode("cp1252"),
    "plain names": lambda text: text.replace("H1", "1").replace("PT", "TT").encode(),
    "spaces": lambda text: text.replace(",", " , ").encode(),
    "an old Mac's line ends": lambda text: text.replace("\n", "\r").encode(),
    "lined up with spaces": lambda text: text.replace(",", "   ").encode(),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_files_as_spreadsheets_save_them(saved, saved_as):
    chart = analyze("H17 LS").chart
    assert chart_in(saved(SAVED_AS[saved_as](chart.to_csv()))) == (chart, [])
    listed = SAVED_AS[saved_as]((DATA / "hilo_indices.csv").read_text())
    assert set(indices_in(saved(listed)).indices) == set(ILLUSTRIOUS_18 + FAB_4)


def text_of(rows, separator=";"):
    return "\n".join(separator.join(row) for row in rows)


def printed(chart, names=ROWS):
    return [["", *UPCARDS], *([row_label(row), *chart.rows[row]] for row in names)]


def by_total(chart, title):
    number = {row: row[1:].replace("T", "10").replace("A", "11") for row in SECTIONS[title]}
    return [[title, *UPCARDS], *([number[row], *chart.rows[row]] for row in SECTIONS[title])]


def markdown(title, rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([f"## {title}", "", lines[0], "|---" * 11 + "|", *lines[1:], "", ""])


def unnamed(rows):
    return [["", *rows[0][1:]], *rows[1:]]


def side_by_side(chart):
    tables = [by_total(chart, title) for title in SECTIONS]
    padded = [table + [[""] * 11] * (18 - len(table)) for table in tables]
    return text_of([*hard, "", *soft, "", *pair] for hard, soft, pair in zip(*padded, strict=True))


LAYOUTS = {
    "as printed, with A,A twice": lambda chart: text_of(printed(chart)),
    "commas, with no quotes round A,7": lambda chart: text_of(printed(chart), ","),
    "the ace first": lambda chart: text_of([row[0], row[-1], *row[1:-1]] for row in printed(chart)),
    "the hands on the right": lambda chart: text_of(row[::-1] for row in printed(chart)),
    "upcards down the side": lambda chart: text_of(
        zip(*(line.split(",") for line in chart.to_csv().split()), strict=True)
    ),
    "totals under titles": lambda chart: text_of(
        row for title in SECTIONS for row in by_total(chart, title)
    ),
    "three tables side by side": side_by_side,
    "a cell to a line": lambda chart: text_of(
        [["Player", "Dealer", "Action"]]
        + [[row, up, chart.cell(row, up)] for row in ROWS for up in UPCARDS]
    ),
    "a sheet for each part": lambda chart: workbook(
        {title: unnamed(by_total(chart, title)) for title in SECTIONS}
    ),
    "Markdown under headings": lambda chart: "".join(
        markdown(f"{title} hands", unnamed(by_total(chart, title))) for title in SECTIONS
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts(saved, layout):
    # Unlike the computed chart, so that a row that was dropped and filled in would show.
    chart = analyze("1D H17 LS NDAS").chart
    assert chart_in(saved(LAYOUTS[layout](chart))) == (chart, [])


def row_of(label, cell):
    return f"hand;{';'.join(UPCARDS)}\n{label}{f';{cell}' * 10}"


@pytest.mark.parametrize(
    ("label", "rows"),
    [
        ("A7", "S18"), ("7-A", "S18"), ("Soft 18", "S18"), ("A,2 - A,3", "S13 S14"),
        ("1010", "PT"), ("Pair of 8s", "P8"), ("Aces", "PA"), ("18+", "H18 H19 H20"),
        ("5-8", "H5 H6 H7 H8"), ("6 or less", "H4 H5 H6"), ("13, 14", "H13 H14"),
    ],
)  # fmt: skip
def test_names_of_rows(saved, label, rows):
    chart, notes = chart_in(saved(row_of(label, "Rs")))
    assert [row for row in ROWS if "Rs" in chart.rows[row]] == rows.split()
    assert "filled in" in notes[0]


@pytest.mark.parametrize(
    ("label", "cell", "rules", "against_4", "against_ten"),
    [
        ("A7", "D", "classic", "Ds", "Dh"),
        ("16", "Sr", "classic", "Rs", "Rh"),
        ("11", "Double if allowed, otherwise stand", "classic", "Ds", "Ds"),
        ("5,5", "N", "classic", "Dh", "H"),
        ("2,2", "Ph", "DAS", "P", "P"),
        ("2,2", "Y/N", "NDAS", "H", "H"),
    ],
)
def test_what_a_cell_leaves_unsaid(saved, label, cell, rules, against_4, against_ten):
    row = {"A7": "S18", "16": "H16", "11": "H11", "5,5": "P5", "2,2": "P2"}[label]
    chart = chart_in(saved(row_of(label, cell)), rules).chart
    assert (chart.cell(row, 4), chart.cell(row, "T")) == (against_4, against_ten)


def test_a_note_names_the_rows_and_sheets_that_were_left_out(saved):
    assert "H4 to H7, H18 to H20, S12 and S20" in str(
        chart_in(FILES / "chart-obvious-rows-left-out.csv").notes
    )
    sheets = {"Chart": printed(analyze().chart), "Diary": [["Won", "12"]]}
    assert chart_in(saved(workbook(sheets))).notes == ["No table was found in the sheet 'Diary'."]


def test_bare_totals_are_soft_only_if_something_says_so(saved):
    text = text_of(unnamed(by_total(analyze("H17").chart, "Soft")))
    assert chart_in(saved(text, "soft_totals.csv")).chart.cell("S19", 6) == "Ds"
    with pytest.raises(CutcardError, match="may be soft or hard"):
        chart_in(saved(text))


def test_a_dictionary_or_a_data_frame():
    chart = analyze("H17 LS").chart

    class Frame:
        def to_csv(self, sep):
            return chart.to_csv().replace(",", sep)

    by_upcard = {row: dict(zip(UPCARDS, cells, strict=True)) for row, cells in chart.rows.items()}
    for source in (chart.rows, by_upcard, Frame()):
        assert chart_in(source).chart == chart
    with pytest.raises(CutcardError, match="not a list"):
        chart_in([1, 2])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("H16,S,S", "H16,S,", r"row 14 \(H16\), column 3: the cell is empty"),
        ("H16,S,S", "H16,S,Q", r"row 14 \(H16\), column 3: 'Q' is not known"),
        ("H16,S,S", "H16,S,1", "column 3: the code '1' could be any move"),
        ("H16,S,S", "H16,P,S", "column 2: 'P' is for a pair"),
        ("H16,", "H61,", "row 14, column hand: 'H61'"),
        ("H16,", "10-6,", "row 14, column hand: '10-6'"),
        ("H12,", "H13,", "H13 is given twice"),
        ("H16,", "H16,S,", "row 14: it has more cells"),
        ("H17,S,S,S,S,S,S,S,S,S,S", "H17;S;S;S;S;S;S;S;S;S;S", "row 15"),
        ("S12,", "soft,A,2,3,4,5,6,7,8,9,1O\nS12,", "'H' under '1O'"),
        ("PT,S,S", "PT,St,S", "S may be split or stand"),
        (",9,T", ",T", "this header has no 9"),
        ("hand", "x" * 1_000_001, "over 1 MB"),
        ("hand", "\n" * 5001, "over 5,000 rows"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_chart_names_its_row_and_column(saved, old, new, message):
    with pytest.raises(CutcardError, match=message):
        chart_in(saved(analyze().chart.to_csv().replace(old, new)))


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("Play;Index;Action\n16 v T;0+;Stand\n12 vs. 4;<0;Hit", "H16,T,0,s,h H12,4,0,s,h"),
        (f"{HEADER},count,type\nH16,T,0,stand,hit,Hi-Lo,I18", "H16,T,0,s,h"),
        ("Hand,Dealer,Count,Move\n\uff11\uff13,2,−1,Stand.", "H13,2,-1,s,h"),
        ("Hand;Dealer;TC;Do\n13;2;-2 or lower;Hit", "H13,2,-1,s,h"),
        ("Situation;Count;Deviation\nInsurance;≥ +3;Take", "insurance,A,3,insure,decline"),
        ("Hand;Up;Index;Move\nA,8;5-6;+1;Double", "S19,5,1,d,s S19,6,1,d,s"),
        ("Hand;Up;Index;Move\nSurrender\n15;9;2;Surrender", "H15,9,2,r,h"),
        ("Hand;Up;Index;Move\nSoft totals\n19;6;1;D\nPairs\n10;6;4;P", "S19,6,1,d,s PT,6,4,p,s"),
        ("Soft (13-21)\nHand;Up;Index;Move\n19;6;1;Double", "S19,6,1,d,s"),
        ("Hand;Up;Index;Action;Otherwise\n13;2;<-1;hit;stand", "H13,2,-1,s,h"),
        ("Hand;Up;Index;Action at or below\n13;2;-2;hit", "H13,2,-1,s,h"),
        ("Hand;Up;Index;If TC > index\n12;2;2;stand", "H12,2,3,s,h"),
        ("Hand;Up;Index;When;Action\n13;2;-2;at or below;Hit", "H13,2,-1,s,h"),
        ("Hand;Up;Index;Move\nA8;6;1;stand", "S19,6,1,d,s"),
        ("Hand;Up;Index;Move\n99;2;<-1;Don't split", "P9,2,-1,p,s"),
        ("Type;Total;Upcard;Index;Action\nsoft;19;6;1;D", "S19,6,1,d,s"),
    ],
)
def test_other_lists_of_indices(saved, text, twin):
    expected = indices_in(saved("\n".join([HEADER, *twin.split()]), "twin.csv"))
    assert indices_in(saved(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}\nH16,T,,stand,hit", "row 2, column index:"),
        (f"{HEADER}\nH16,T,1.5,stand,hit", "row 2, column index:"),
        (f"{HEADER}\nH16,T,1-,stand,hit", "row 2, column index:"),
        (f"{HEADER}\nH16,Z,0,stand,hit", "row 2, column upcard:"),
        (f"{HEADER}\nH16,T,0,insure,hit", "row 2, column action_at_or_above:"),
        (f"{HEADER}\nH16,T,0,stand,hit\n16,10,1,stand,hit", "row 3: that hand and upcard already"),
        ("Play,Index\n16 vs 10,2", "no column says which move"),
        ("Play,Index,Move\n17 vs A,2,Surrender", "could be for the counts above 2 or below"),
        (f"{HEADER}\nH12,3,2,s,h\nInsure when the count is 3", "row 3"),
        (f"{HEADER}\nH12,3,2,s,h\nStand 15 vs 10 at +4", "row 3"),
        (f"{HEADER}\n20,6,4,split,stand", "only a pair can be split"),
        (HEADER, "no indices under"),
    ],
)
def test_a_bad_index_names_its_row_and_column(saved, text, message):
    with pytest.raises(CutcardError, match=message):
        indices_in(saved(text))


@pytest.mark.parametrize(
    ("name", "lines", "row"),
    [
        ("mine.csv", ["Late Surrender", TOP, alike("12", "S")], "H12"),
        ("late_surrender.csv", [TOP, alike("12", "S")], "H12"),
        ("microsoft repairs.csv", [TOP, alike("13", "S")], "H13"),
        ("mine.csv", [TOP, "Soft", alike("A2", "H"), "Hard (5-21)", alike("12", "S")], "H12"),
        ("mine.csv", [TOP, "Hard", alike("9", "H"), "Soft totals 13-21", alike("18", "S")], "S18"),
        ("mine.csv", [TOP, "Always split aces and eights", alike("9", "S")], "H9"),
        ("mine.csv", [TOP, alike("88", "S")], "P8"),
        ("mine.csv", ["total,up,usable_ace,action", *(f"18,{up},True,S" for up in UPCARDS)], "S18"),
    ],
)
def test_a_title_or_a_name_gives_a_section_only_when_it_is_one(saved, name, lines, row):
    assert set(chart_in(saved("\n".join(lines), name)).chart.rows[row]) == {"S"}


def test_a_surrender_row_may_leave_out_the_eights(saved):
    chart = chart_in(saved(f"{TOP}\nSurrender\n16 (not 8-8),,,,,,,,R,R,R")).chart
    assert chart.rows["H16"][-4:] == ("H", "Rh", "Rh", "Rh")


def test_a_label_cut_at_its_commas_is_no_header(saved):
    rows = ["\t".join(UPCARDS), "17" + "\tS" * 10, "A,2–A,3" + "\tS" * 10]
    assert set(chart_in(saved("\n".join(rows))).chart.rows["S14"]) == {"S"}
