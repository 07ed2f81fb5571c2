"""Whether text outside a table's cells may change a move. If it may, the file is refused."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import groupby, pairwise

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, quoted
from cutcard.importing.cells import LONGEST_LABEL, Line
from cutcard.importing.conditions import Conditions, split_conditions
from cutcard.importing.entries import Entry
from cutcard.importing.headings import NUMBER_OF_CARDS, Role
from cutcard.importing.index_text import count_in, side_in
from cutcard.importing.labels import (
    Section,
    matchup_in,
    rows_named,
    section_named,
    upcards_named,
)
from cutcard.importing.moves import moves_in, moves_mentioned
from cutcard.importing.titles import Title
from cutcard.strategy.cell_codes import read_cell
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import ROWS

# They describe the game, the file or its layout, though they have a move or a number in them.
_DESCRIPTIONS = re.compile(
    r"dealer (must )?(hit|stand|stay|draw)s?( on| to)?( all| hard| soft)? 1[67]s?"
    r"|doubl\w{1,3} (down )?(allowed )?(on )?any( first)?( two| 2)?( cards)?"
    r"|doubl\w{1,3} (down )?(only )?on (9|10)[-, ]{1,2}11( only)?"
    r"|re-?split\w{0,4}( of)?( aces)?|split\w{0,4} (up )?to \w{1,5} hands"
    r"|(hit\w{0,4}|draw to) split aces|split aces (get|receive) (only )?(one|1) card( only)?"
    r"|pays \d ?(:|to|/) ?\d|\b[367]:[25]\b"
    r"|(never|no|do not|don't|decline) (take |buy )?(insur\w+( or even money)?|even money)"
    r"|(insurance|even money)\W{1,3}(never|no)\b"
    r"|\b(i|illustrious ?)18|\bfab(ulous)? ?(4|four)|^(table |part |step )?\d{1,2}[.:)] "
    r"|\(\w{1,4} ?(-|to) ?\w{1,4}\)|(?<![\d.])\d{1,9}(\.\d{1,9} ?%?| ?%)|\d{4}-\d\d-\d\d"
)
_CARDS = (
    r"\b(\d\d?s?|a[2-9a]|tt|aces?|tens?|faces?|kings?|queens?|jacks?|pairs? of|twelve|\w+teen"
    r"|(two|three|four|five|sixe|seven|eight|nine)s)\b"
)
_EXCEPTION = r"\b(only|except|unless|but|after (a )?split\w*)\b"
_RULE = r"\b(if|always|never|otherwise|instead|anything|everything)\b"
# These give a play, or change the indices, though they name no hand.
_SWEEPING = (
    r"even money|rule of 45|^\W*(no|don't|do not) (doubl|split|hit)\w*( down)?\W*$"
    r"|\b(add|subtract|multiply|halve|raise|lower)\b.*\b(\d|one|two|every|all)\b.*\bind[ei]"
)
_PROVISO = r"\b(instead|these|the following)\b"
_BY_THE_COUNT = r"\b(tc|count) ?[<>≤≥=+-]{0,3} ?[+-]?\d|\b(high|low|positive|negative) counts?\b"
_AGAINST = (
    r"\b(\d\d?|a[2-9a]|t,?t)s? ?(vs?\.?|versus|against) ?(dealer |an? )?(\d\d?|[at]|ace|ten)\b"
)
_WITHDRAWN = (
    r"\b(dropped|unused|ignored?|obsolete|disabled|removed|wrong|skip)\b"
    r"|(not|n't|never|longer) (yet )?(in )?(used?|using|learn(t|ed)|play(ed|ing))\b|\bnot yet\b"
)
_INSURANCE_LINE = re.compile(
    r"(?i)(?:take |buy )?insur(?:e|ance)(?: or even money)?(?:: | - | )(.{1,30}?)\.?"
)
_PLAIN_WORD = re.compile(
    r"(tier|group|level|set|part|step|section|page|table|chart|card|upcard|hand|total|play|move"
    r"|deviation|other|extra|stage|week|day|dealer|player|note)s?|ind(ex|exes|ices)|strategy|up"
    r"|first|second|third|next|rest|more|most|less|least|top|best|main|core|basic|advanced|count"
    r"|additional|important|priority|high|medium|low|positive|negative|continued|updated|learn"
    r"|true|down|the|and|of|to|my|your|vs|against|ii+"
)
_CODES = re.compile("(?i)[hsdpryn]{10}")  # a row as one word
_MAXIM = re.compile(r"(always|never) (\w+)(?: down)?(?: on| with)? (.{1,40}?)\W{0,2}")


def check_loose_text(line: Line, text: str, chart: Callable[[], Chart]) -> None:
    """For text on a line of its own, such as a title or a footnote."""
    conditions, words = _without_descriptions(text)
    if section_named(text):
        words = re.sub(r"\b(\w+ing|splits|doubles)\b", " ", words)
    gives_a_play = moves_mentioned(words) and re.search(f"{_CARDS}|{_EXCEPTION}|{_RULE}", words)
    moves_indices = conditions and re.search(r"(?<!\w)[+-]\d|\b(add|subtract)\b", words)
    names_hands = re.search(_AGAINST, words) or NUMBER_OF_CARDS.search(words)
    # A title can give the rows under it a condition, and a long sentence cannot.
    has_a_proviso = conditions and len(text) > LONGEST_LABEL and re.search(_PROVISO, words)
    is_a_rule = gives_a_play or moves_indices or names_hands or re.search(_SWEEPING, words)
    if (is_a_rule or has_a_proviso) and not _is_true(text, chart):
        raise _refusal(line, text)
    if _is_a_stray_row(_DESCRIPTIONS.sub(" ", text.lower())):
        raise line.refusal(f"{quoted(text)} looks like a row, but is under no header that fits it.")


def check_row_remark(
    entry: Entry, text: str, moves: Collection[Action], chart: Callable[[], Chart]
) -> None:
    """For text beside a row that has these moves. It may say again what the row says."""
    is_a_code = moves_in(text) is not None and not moves_mentioned(text)
    if is_a_code or ((count := count_in(text)) and not count.move):
        raise entry.line.refusal(f"it has more cells than the header has: {quoted(text)}.")
    conditions, words = _without_descriptions(text)
    is_conditional = any(each.name != "count" for each in conditions)
    is_limited = NUMBER_OF_CARDS.search(words) or re.search(f"{_WITHDRAWN}|^[<>≤≥=*]+$", words)
    is_another_kind = entry.is_bare and section_named(text) in (Section.SOFT, Section.PAIRS)
    changes_it = is_conditional or is_limited or is_another_kind or _says_more(entry, words, moves)
    if changes_it and not _is_true(text, chart):
        raise _refusal(entry.line, text)


def _says_more(entry: Entry, words: str, moves: Collection[Action]) -> bool:
    said = {*moves_mentioned(words)}
    own = " ".join([entry.label, *entry.rows, *entry.upcards, *entry.cells.values()])
    has_other_numbers = not {*re.findall(r"\d+", words)} <= {
        *re.findall(r"\d+", own.replace("T", " 10 "))
    }
    if re.search(_EXCEPTION, words) and (said or has_other_numbers):
        return True
    if not said:
        return has_other_numbers and bool(
            re.search(rf"(?<!\w)[+-]\d|\d\+|\btc\b|{_AGAINST}", words)
        )
    if Role.INDEX in entry.cells:
        return not said <= {*moves} or has_other_numbers
    return said != {*moves} or bool(re.search(r"\d|\b(if|when|count|never|not?)\b|n't", words))


def check_titles(entries: list[Entry]) -> None:
    """A title over only some of the rows, or a sheet's name, may set those rows apart."""
    parts = {entry.part: entry for entry in reversed(entries)}
    times = Counter(title for part in parts for title in {*part.titles})
    first_under = {title: entry for part, entry in parts.items() for title in part.titles}
    unknown = {*_unknown_titles(entries)}
    for title, entry in first_under.items():
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", title.text).lower()
        is_for_a_count = Role.INDEX not in entry.cells and re.search(_BY_THE_COUNT, words)
        is_set_apart = re.search(rf"{_WITHDRAWN}|\bold\b|running count", words) or is_for_a_count
        is_a_few_words = len(words.split()) <= 5
        is_over_some = times[title] < len(parts)
        changes_it = NUMBER_OF_CARDS.search(words) or (is_set_apart and is_over_some)
        if (is_a_few_words and changes_it) or title in unknown:
            raise entry.line.refusal(
                f"it is under {quoted(title.text)}, which may change what it means. "
                "Delete those rows, or that title."
            )


def _unknown_titles(entries: list[Entry]) -> Iterator[Title]:
    """The titles of a sheet's later parts that name neither a kind of hand nor a game."""
    parts = [(part, [*some]) for part, some in groupby(entries, lambda entry: entry.part)]
    kinds = [{row[0] for entry in some for row in entry.rows} for _, some in parts]
    for at, ((earlier, _), (part, _)) in enumerate(pairwise(parts), start=1):
        new = [title for title in part.titles if title not in earlier.titles]
        # Over all the soft hands or all the pairs, it can only be a name for them.
        is_one_kind = len(kinds[at]) == 1 and sum(bool(kinds[at] & each) for each in kinds) == 1
        is_said = any(title.section or title.conditions for title in new)
        if part.table.sheet is earlier.table.sheet and not (is_one_kind or is_said):
            yield from (title for title in new if not _is_a_plain_title(title.text))


def _is_a_plain_title(text: str) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", _without_descriptions(text)[1])
    return len(text) > LONGEST_LABEL or all(
        moves_mentioned(word) or _PLAIN_WORD.fullmatch(word) for word in words
    )


def check_side(line: Line, text: str) -> None:
    """For text about indices that have no side, which are taken as "at or above" and "below"."""
    if any(side_in(clause) in ("≤", ">") for clause in re.split(r"[,;.]| and ", text)):
        raise line.refusal(
            f"{quoted(text)} may move an index by one. Write each with its side, as in ≤-1."
        )


def insurance_index_in(text: str) -> str | None:
    """The count in a line such as "Insurance: take at +3", which printed charts have."""
    found = _INSURANCE_LINE.fullmatch(text)
    return found[1] if found and count_in(found[1]) else None


def _without_descriptions(text: str) -> tuple[Conditions, str]:
    """The game that it names, and its other words."""
    conditions, rest = split_conditions(text)
    return conditions, _DESCRIPTIONS.sub(" ", rest)


def _is_true(text: str, chart: Callable[[], Chart]) -> bool:
    """Whether it is a maxim, such as "Always split aces and eights", that the chart keeps."""
    maxim = _MAXIM.fullmatch(text.lower())
    if not (maxim and (moves := moves_in(maxim[2]))):
        return False
    section = Section.PAIRS if moves == (Action.SPLIT,) else None
    hands = [rows_named(hand, section) for hand in re.split(r", | and | or | & ", maxim[3])]
    cells = (cell for rows in hands for row in rows if row in ROWS for cell in chart().rows[row])
    return all(hands) and all(
        (moves[0] in read_cell(c).moves()) == (maxim[1] == "always") for c in cells
    )


def _is_a_stray_row(text: str) -> bool:
    """A hand and then cells, or a run of moves. A table of bets or of tags has neither."""
    words = re.findall(r"[^\s,;|:=]+", text)
    moves = [word for word in words if moves_in(word) is not None or _CODES.fullmatch(word)]
    if len(words) < 2 or not all(w in moves or matchup_in(w) or count_in(w) for w in words):
        return False
    if not matchup_in(words[0]):
        return len(moves) > 2 * len({*moves}) or bool(moves and any(map(count_in, words)))
    is_a_total = not upcards_named(words[0]) or (words[0] in ("9", "10", "11") and len(words) > 2)
    return bool(moves or (is_a_total and upcards_named(words[1])))


def _refusal(line: Line, text: str) -> CutcardError:
    return line.refusal(
        f"the remark {quoted(text)} may change a move. Put it in the table's cells, or delete it."
    )
