"""A file's key to its own codes, such as `X = split`. It outranks the usual meanings."""

import re

from cutcard.engine.errors import quoted
from cutcard.importing.cells import Line
from cutcard.importing.headings import NUMBER_OF_CARDS
from cutcard.importing.labels import rows_named
from cutcard.importing.moves import moves_in, moves_mentioned

_CODE = r"[A-Za-z][A-Za-z/]{0,3}\*{0,2}|[0-5]"
_MEANING = r"(?i:hit|draw|sta[ny]|stick|double|split|surrender|do(n't| not))"
_ITEM = re.compile(rf"(?<![\w/,+-])({_CODE})(?: ?[=:] ?| - )\"?(?={_MEANING})")
_BEFORE_A_KEY = re.compile(r"(?i)\W{0,5}((key|legend|codes?|actions?|moves?|where)\W{1,5})?")
_ANSWERS = ("y", "n", "yes", "no")  # which mean one thing for pairs, and another for surrender


class Key:
    def __init__(self) -> None:
        self._meanings: dict[str, str] = {}

    def meaning(self, cell: str) -> str:
        meanings = self._meanings
        return meanings.get(cell) or meanings.get(cell.upper()) or cell

    def take_from(self, line: Line, text: str) -> str:
        """Learns any codes that the text explains, and gives back the rest of it."""
        items = [
            item for item in _ITEM.finditer(re.sub(r",(?=\D)", ";", text)) if _is_code(item[1])
        ]
        ends = [*(each.start() for each in items[1:]), None]
        key = [
            (item[1], text[item.end() : end].strip(' ,;.|·•-"'))
            for item, end in zip(items, ends, strict=False)
        ]
        if not items or not _BEFORE_A_KEY.fullmatch(text[: items[0].start()]):
            _check_changes_no_code(line, key)
            return text  # "16 vs A: hit" is no key
        rest = []
        for code, meaning in key:
            if moves_in(meaning) is not None and code.lower() not in _ANSWERS:
                if moves_in(self._meanings.setdefault(code, meaning)) != moves_in(meaning):
                    raise line.refusal(f"the key gives {code} a second meaning. Keep one.")
            elif not _is_the_usual_meaning(code, meaning):
                if moves_in(code) is not None:
                    raise line.refusal(
                        f"the key's {quoted(meaning)} is no move that a cell can hold."
                    )
                rest.append(f"{code} {meaning}")
        return " ".join(rest).strip()


def _check_changes_no_code(line: Line, key: list[tuple[str, str]]) -> None:
    """Inside a title, a key may be for that table or for all."""
    for code, meaning in key:
        usual, said = moves_in(code), moves_in(meaning) or (*moves_mentioned(meaning),)
        is_a_letter = usual and code.lower() not in _ANSWERS and not moves_mentioned(code)
        if is_a_letter and said != usual and not _is_the_usual_meaning(code, meaning):
            raise line.refusal(
                f"it gives {code} another meaning than the usual. Put the key on a line of its own."
            )


def is_a_key(cells: list[str]) -> bool:
    """Whether these cells are codes, each followed by its meaning."""
    if not cells or len(cells) % 2 or (len(cells) > 2 and cells[0].isdigit()):
        return False
    return all(map(_explains, cells[::2], cells[1::2]))


def with_keys_joined(cells: dict[int, str]) -> dict[int, str]:
    """By column. A code and the meaning in the next cell become one."""
    joined: dict[int, str] = {}
    last = None
    for at, cell in cells.items():
        is_a_rows_number = last is not None and joined[last].isdigit() and len(joined) > 1
        if last is not None and _explains(joined[last], cell) and not is_a_rows_number:
            joined[last] += f" = {cell}"
        else:
            joined[last := at] = cell
    return joined


def _explains(code: str, meaning: str) -> bool:
    is_short = re.fullmatch(_CODE, code) and _is_code(code) and not moves_mentioned(code)
    is_a_word = (
        len(code) > 2 and code.isalpha() and moves_in(code) is None
    )  # as in "Late surrender"
    return bool(is_short and not is_a_word and re.match(_MEANING, meaning))


def _is_code(code: str) -> bool:
    return code.isdigit() or not rows_named(code)


def _is_the_usual_meaning(code: str, meaning: str) -> bool:
    """Whether a key only restates a code's usual move, as in "H = Hit (take another card)"."""
    usual, said = moves_in(code), [*dict.fromkeys(moves_mentioned(meaning))]
    if usual is None or NUMBER_OF_CARDS.search(meaning) or re.search(r"\d|count", meaning):
        return False
    return code.lower() in (*_ANSWERS, "y/n") or said == [*usual]
