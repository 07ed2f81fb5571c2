"""What people call a hand, an upcard and a section of a chart."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cutcard.importing.cells import LONGEST_LABEL
from cutcard.importing.conditions import split_conditions
from cutcard.importing.moves import moves_in
from cutcard.strategy.bounds import OR_LESS, OR_MORE
from cutcard.strategy.chart_rows import (
    BONUS_ROWS,
    FREE_ROWS,
    LOWEST_RESCUE,
    PAIR_ROWS,
    RESCUE_ROWS,
    UPCARDS,
    total_row,
)

_NAMES = "ace two three four five six seven eight nine ten".split()  # noqa: SIM905
_SPELLINGS = {
    **dict(zip(_NAMES, "a23456789t", strict=True)),
    **dict.fromkeys(("jack", "queen", "king", "face"), "t"),
    "deuce": "2",
}
_CARD = r"(?:1[01]|[1-9atjqk])"
_OR_MORE = rf"(?:≥|>=|=>)(.+)|(.+?)(?:\+|{OR_MORE})"
_OR_LESS = rf"(?:≤|<=|=<|upto)(.+)|(.+?)(?:-|{OR_LESS})"
_SECTION = r"\b(hard|soft|pair|split|surrender)(?:s|ting)?\b"
_PART_OF_A_CHART = (
    "total|hand|table|chart|strateg|pair|split|doubl|standing|hitting|deviation|ind[ei]|play|decis"
)
_BEFORE_A_RULE = "no|not|dont|never|always|after|allowed|if|with|on|unlike|except|than|see"
_OTHER_TITLES = {
    r"(hard|soft)(?=total|hand)": r"\1 ",
    r"\bstiffs?\b|^(hands )?(no|without) (an |usable )?aces?$": "hard",
    r"^(hands )?(with (an )?|usable )aces?$|^ace (hands|totals|plus|\+)$": "soft",
    r"^(?!.*18).*\bfab(ulous)? ?(4|four)\b.*": "surrender",
}
_WORDED = re.compile(
    r"(hard|soft|pair|[hsp])(?:of|[_:-])?(.+)|(.+?)[_-]?(hard|soft|pair)|(1[2-9]|2[01])([hs])"
)
_AGAINST = re.compile(r"(?i)(.+?)[ _]?(?:versus|against|vs?\.?)[ _]?(?:dealer'?s? ?|an? )?(.+)")
_INSURANCE = re.compile(
    r"(?i)((take )?ins(ur\w*|\.)?|even money)(( or | ?/ ?)even money)?( bet| \(any( hand)?\))?"
)
# With the totals that need no decision.
_HARD = tuple(f"H{total}" for total in range(2, 22))
_SOFT = tuple(f"S{total}" for total in range(12, 22))


class Section(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pair"
    PAIR_TOTALS = "pair's total"  # where 16 is 8,8
    SURRENDER = "surrender"


_OF_PAIRS = (Section.PAIRS, Section.PAIR_TOTALS)


class Matchup(NamedTuple):
    """The parts of a cell such as "16 vs 10 (stand)", as they were written."""

    hand: str
    upcard: str = ""
    move: str = ""


@lru_cache(maxsize=1024)
def section_named(title: str) -> Section | None:
    """The one section that a title names. A rule such as "Stands on soft 17" names none."""
    if len(title) > LONGEST_LABEL:
        return None
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", title).lower()
    for wording, usual in _OTHER_TITLES.items():
        words = re.sub(wording, usual, words)
    if re.search(_SECTION, outside := re.sub(r"\(.*\)", "", words)):
        words = outside
    named = {Section(word.replace("split", "pair")) for word in re.findall(_SECTION, words)}
    if len(named) != 1:
        return None
    before, _, after = re.split(_SECTION, words, maxsplit=1)
    is_a_rule = re.search(rf"=|\b({_BEFORE_A_RULE})\b", before)
    after = split_conditions(after)[1]
    is_a_title = re.match(rf"[\W\d]*$|\W*({_PART_OF_A_CHART}|\d+ ?(-|to) ?\d)| - ", after)
    names_a_hand = re.fullmatch(r" ?\d+s?\W*", after)
    return named.pop() if is_a_title and not (is_a_rule or names_a_hand) else None


@lru_cache(maxsize=1024)
def upcards_named(heading: str) -> tuple[str, ...]:
    """One, a range such as 2-6, several such as 5,6, or none."""
    if len(heading) > LONGEST_LABEL:
        return ()
    text = re.sub(r"^(dealers?|upcard|up|vs?\.?|d)_?", "", _plain(heading))
    if re.fullmatch(r"(10|[tjqk])([-,/]?(10|[tjqk]))+|x", text) and text != "1010":
        return ("T",)
    if text in ("1/11", "a/11", "a11", "11/a", "11a"):
        return ("A",)
    if re.fullmatch(f"{_CARD}((,|/|&|or){_CARD})*", text):
        cards = tuple(map(_letter, re.findall(_CARD, text)))
        return cards if [*cards] == sorted({*cards}, key=UPCARDS.index) else ()
    if not (ends := re.fullmatch(f"({_CARD})(?:-|to)({_CARD})", text)):
        return ()
    first, last = (UPCARDS.index(_letter(card)) for card in ends.groups())
    return UPCARDS[first : last + 1] if first < last else ()


def are_all_upcards(headings: Iterable[str]) -> bool:
    """Whether each is an upcard, and none is missing."""
    named = [*map(upcards_named, headings)]
    if UPCARDS in named:  # as in the label A,2-A,3, cut at its commas
        return False
    return all(named) and {upcard for some in named for upcard in some} == {*UPCARDS}


@lru_cache(maxsize=1024)
def matchup_in(cell: str) -> Matchup | None:
    """None unless it names a hand, or insurance."""
    if len(cell) > LONGEST_LABEL:
        return None
    if (parts := _AGAINST.fullmatch(cell)) and _is_a_hand(parts[1]):
        upcard, _, move = parts[2].replace(":", " ").partition(" ")
        has_a_move = moves_in(move) is not None
        return Matchup(parts[1], upcard, move) if has_a_move else Matchup(parts[1], parts[2])
    return Matchup(cell) if _is_a_hand(cell) else None


def is_insurance(label: str) -> bool:
    return bool(_INSURANCE.fullmatch(label))


def _is_a_hand(label: str) -> bool:
    return bool(is_insurance(label) or rows_named(label) or rows_named(label, Section.PAIRS))


@lru_cache(maxsize=1024)
def rows_named(label: str, section: Section | None = None) -> tuple[str, ...]:
    """The chart's rows, which may include one such as H21 that needs no decision. Or none."""
    if len(label) > LONGEST_LABEL:
        return ()
    if (rows := _variant_rows(label, section)) is not None:
        return rows
    label = re.sub(r"(?i)\((but )?(not|except)\b.*8\W?[8s]\)", "", label)  # 8,8 has its row
    if (twice := re.fullmatch(r"(.+)\((.*[\dA].*)\)", label.strip())) and rows_named(twice[1]):
        return _agreed(twice[1].strip(), twice[2], section)
    text = _plain(label)
    if text in ("bj", "blackjack", "natural"):
        return ("S21",)
    if worded := _WORDED.fullmatch(text):
        kind, text = worded[1] or worded[4] or worded[6], worded[2] or worded[3] or worded[5]
        named = next(each for each in Section if each.startswith(kind))
        section = section if (named, section) == (Section.PAIRS, Section.PAIR_TOTALS) else named
    if row := _row(text, section):
        return (row,)
    return _range(text, section) or _several(label, section)


def _variant_rows(label: str, section: Section | None) -> tuple[str, ...] | None:
    """Those of free, doubled and bonus hands. None if the label is of no such kind."""
    text = " ".join(label.lower().replace("_", " ").split())
    if free := re.fullmatch(r"free\W*(.+)", text):
        rows = (f"free {row}" for row in rows_named(free[1], section))
        return tuple(row for row in rows if row in FREE_ROWS)
    if doubled := re.fullmatch(r"(?:doubled|rescue)\W*?([\d≤<].*)", text):
        totals = (int(row[1:]) for row in rows_named(doubled[1], Section.HARD) if row in _HARD)
        rows = (f"doubled {max(total, LOWEST_RESCUE)}" for total in totals)
        return tuple(dict.fromkeys(row for row in rows if row in RESCUE_ROWS))
    if bonus := re.fullmatch(r"([678])\W?([678])\W*(any|suited|spade)[sd]?", text):
        row = f"{'-'.join(sorted(bonus.group(1, 2)))} {bonus[3].replace('spade', 'spades')}"
        return (row,) if row in BONUS_ROWS else ()
    return None


def is_bare_total(label: str) -> bool:
    """Whether the label is a plain number, which is hard unless something says otherwise."""
    as_hard = rows_named(label, Section.HARD)
    return as_hard[:1] != rows_named(label, Section.SOFT)[:1] and {*as_hard} <= {*_HARD}


def _agreed(outside: str, inside: str, section: Section | None) -> tuple[str, ...]:
    """For a hand that is named twice, as in "A,7 (18)". The two must be the same."""
    for cards, total in ((outside, inside), (inside, outside)):
        rows = rows_named(cards, section)
        totals = tuple(f"H{total_row(row)[1:]}" for row in rows)
        if not is_bare_total(cards) and rows_named(total, Section.HARD) in (rows, totals):
            return rows
    return ()


def _plain(text: str) -> str:
    text = re.sub(r"[a-z]{3,}", lambda word: _word(word[0]), text.lower())
    return re.sub(r"[\s\[\]()'’\"]", "", text)


def _word(word: str) -> str:
    singular = word.removesuffix("es") if word == "sixes" else word.removesuffix("s")
    if word in _SPELLINGS or singular not in _SPELLINGS:
        return _SPELLINGS.get(word, word.replace("pairs", "pair"))
    return f"{_SPELLINGS[singular]}s"


def _letter(card: str) -> str:
    return "A" if card in ("a", "1", "11") else "T" if card in ("10", *"tjqk") else card


def _row(text: str, section: Section | None) -> str | None:
    largest = 22 if section is Section.PAIR_TOTALS else 21  # else 22 is 2,2
    if text.isascii() and text.isdigit() and len(text) <= 2 and int(text) <= largest:
        return _total(int(text), section)
    if re.fullmatch("a(1[2-9]|2[01])", text):
        return f"S{text[1:]}"
    if one := re.fullmatch(f"({_CARD})s" + ("?" if section in _OF_PAIRS else ""), text):
        return f"P{_letter(one[1])}"
    if not (two := re.fullmatch(f"({_CARD})[-,/+&_:;]?({_CARD})", text)):
        return None
    first, second = sorted(map(_letter, two.groups()), key="A23456789T".index)
    if first == second:
        return f"P{first}"
    has_an_ace = first == "A" and ("a" in text or (section is Section.SOFT and "," in text))
    return f"S{12 + 'A23456789T'.index(second)}" if has_an_ace else None


def _total(total: int, section: Section | None) -> str | None:
    if section is Section.PAIR_TOTALS:
        return None if total % 2 else _total(total // 2, Section.PAIRS)
    if section is Section.PAIRS:
        return f"P{_letter(str(total))}" if 1 <= total <= 11 else None
    if section is Section.SOFT:
        row = f"S{total if total > 11 else 11 + total}"  # or the card beside the ace
        return row if row in _SOFT else None
    return f"H{total}" if total >= 2 else None


def _range(text: str, section: Section | None) -> tuple[str, ...]:
    text = re.sub(r"^([<>])(\d\d?)$", _inclusive, text)
    for pattern, is_upwards in ((_OR_MORE, True), (_OR_LESS, False)):
        if (end := re.fullmatch(pattern, text)) and (row := _row(end[1] or end[2], section)):
            rows = _rows_like(row)
            return rows[rows.index(row) :] if is_upwards else rows[: rows.index(row) + 1]
    for dash in islice(re.finditer(r"-|to|\.\.", text), 3):  # A-2-A-3 has three
        first = _row(text[: dash.start()], section)
        last = _row(text[dash.end() :], Section.SOFT if first in _SOFT else section)
        if first and last in (rows := _rows_like(first)):
            low, high = sorted(map(rows.index, (first, str(last))))
            # 10-6 may be two cards as well as five totals.
            is_two_cards = first in _HARD[:9] and rows.index(first) > low
            return () if is_two_cards else rows[low : high + 1]
    return ()


def _inclusive(bound: re.Match[str]) -> str:
    return f"≤{int(bound[2]) - 1}" if bound[1] == "<" else f"≥{int(bound[2]) + 1}"


def _rows_like(row: str) -> tuple[str, ...]:
    return next(rows for rows in (_HARD, _SOFT, PAIR_ROWS) if row in rows)


def _several(label: str, section: Section | None) -> tuple[str, ...]:
    """The rows of a label like "A,2 / A,3" or "13, 14". Two small numbers would be two cards."""
    for separator in (r"\s*(?:/|&|;|\bor\b|\band\b)\s*|,\s+|\s+", ","):
        rows = [_row(_plain(part), section) for part in re.split(separator, label)]
        are_alike = len({row and row[0] for row in rows}) == 1
        if len(rows) > 1 and are_alike and all(row and row not in _HARD[:10] for row in rows):
            return tuple(map(str, rows))
    return ()
