"""Which entries are for the game in force, where a file has some for several."""

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.importing.conditions import GameFacts, all_hold
from cutcard.importing.entries import Entry
from cutcard.importing.headings import Role


def for_this_game(
    entries: list[Entry], game: GameFacts, notes: list[str]
) -> tuple[list[Entry], list[Entry]]:
    """A title over the whole file only describes it: a chart may be tried in any game."""
    titled = {entry.part.conditions for entry in entries}
    shared = frozenset.intersection(*titled) if titled else frozenset()
    if differing := sorted(each.name for each in shared if not each.holds(game)):
        notes.append(
            f"The file says that it is for another game. What differs: {listed(differing, 'and')}."
        )
    own, others = list[Entry](), list[Entry]()
    for entry in entries:
        conditions = entry.conditions | (entry.part.conditions - shared)
        (own if all_hold(conditions, game) else others).append(entry)
    if others and not own:
        raise for_another_game(others[0])
    return own, others


def for_another_game(entry: Entry) -> CutcardError:
    columns = entry.part.table.header.of(Role.CONDITION)
    titles = [title.text for title in entry.part.titles if title.conditions]
    named = [f"the column {quoted(each.heading)}" for each in columns] if entry.conditions else []
    by = listed(named or [*map(quoted, titles[-1:])] or ["its remark"], "and")
    return entry.line.refusal(
        f"by {by}, it is for another game or count, and nothing in the file takes its place. "
        "Give the rules that it is for."
    )
