import pytest

from tests.page.pages import SIZES, TABLES, axe_violations, button, layout_faults, press
from tests.support import with_long

USUAL = ["four splits settled", "seven seats"]


@pytest.mark.parametrize("name", with_long(USUAL, *sorted(TABLES.keys() - USUAL)))
def test_nothing_scrolls_overlaps_or_is_clipped(table, name):
    cards, players, keys = TABLES[name]
    page, _ = table(cards, players=players)
    press(page, keys)
    faults = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = layout_faults(page)
    assert faults == dict.fromkeys(SIZES, [])  # noqa: RUF024


def test_the_layout_check_sees_a_fault(table):
    page, _ = table("K 6 K K")
    press(page, "n")
    page.evaluate(
        "for (const card of document.querySelectorAll('.card')) card.style.transform = ''"
    )
    assert any(fault.startswith("overlap") for fault in layout_faults(page))


def test_actions_never_move_on_a_phone(table):
    page, _ = table("8 6 8 K 3 2", device={"size": (320, 568)})
    places = []
    for key in "nph":
        press(page, key)
        places.append([button(page, name).bounding_box() for name in ("Hit", "Stand", "Split")])
    assert places[0] == places[1] == places[2]


@pytest.mark.parametrize("size", with_long([SIZES[0]], [*SIZES[4]]))
def test_no_accessibility_violations(table, size):
    page, _ = table("8 9 A 8 7 9 3 K K", players=["Ann", "Bob"], device={"size": size})
    for keys in ("", "n", "ixp", "sss", "?"):
        press(page, keys)
        assert axe_violations(page) == []
    page.keyboard.press("Escape")
    button(page, "Settings").click()
    page.get_by_text("Choose each rule").click()
    assert axe_violations(page) == []
