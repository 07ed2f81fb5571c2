import pytest

from cutcard import CutcardError, analyze
from cutcard.strategy.files.readers import read_chart, read_indices
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18
from tests.support import DATA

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
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_files_as_spreadsheets_save_them(tmp_path, saved_as):
    chart, path = analyze("LS").chart, tmp_path / "mine.csv"
    path.write_bytes(SAVED_AS[saved_as](chart.to_csv()))
    assert read_chart(path) == chart
    path.write_bytes(SAVED_AS[saved_as]((DATA / "hilo_indices.csv").read_text()))
    assert set(read_indices(path)) == set(ILLUSTRIOUS_18 + FAB_4)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("H16,S,S", "H16,S,", r"row 14 \(H16\), column 3: the cell is empty"),
        ("H16,S,S", "H16,S,Q", r"row 14 \(H16\), column 3: 'Q' is not known"),
        ("H16,S,S", "H16,P,S", "column 2: 'P' is not known"),
        ("H16,", "H61,", "row 14, column hand: 'H61'"),
        ("H12,", "H13,", "H13 is given twice"),
        ("H16,", "H16,S,", "row 14: it has more cells"),
        ("H17,S,S,S,S,S,S,S,S,S,S\n", "", "no row for H17"),
        (",9,T", ",T", "no heading for 9"),
        ("hand", "x" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_chart_names_its_row_and_column(tmp_path, old, new, message):
    (path := tmp_path / "mine.csv").write_text(analyze().chart.to_csv().replace(old, new))
    with pytest.raises(CutcardError, match=message):
        read_chart(path)


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("H16,T,,stand,hit", "index"),
        ("insurance,,,,", "upcard"),
        ("H16,X,0,stand,hit", "upcard"),
        ("H16,T,0,split,hit", "action_at_or_above"),
    ],
)
def test_a_bad_index_names_its_row_and_column(tmp_path, line, column):
    (path := tmp_path / "mine.csv").write_text(
        f"hand,upcard,index,action_at_or_above,action_below\n{line}"
    )
    with pytest.raises(CutcardError, match=f"row 2, column {column}:"):
        read_indices(path)


def test_a_charts_corner_may_say_anything(tmp_path):
    (path := tmp_path / "mine.csv").write_text(analyze().chart.to_csv().replace("hand", ""))
    assert read_chart(path) == analyze().chart
