"""Rectangles of styled text, and ways to put them together."""

from collections.abc import Iterable
from itertools import zip_longest

from rich.text import Text

Block = list[Text]


def width(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def centred(block: Block, columns: int | None = None) -> Block:
    """Each line centred in, and cut to, the same width."""
    columns = width(block) if columns is None else columns
    lines = [Text().append_text(line) for line in block]
    for line in lines:
        line.truncate(columns, overflow="ellipsis")
        line.align("center", columns)
    return lines


def beside(blocks: Iterable[Block], gap: int = 0) -> Block:
    """Blocks in a row, standing on one line."""
    columns = [centred(block) for block in blocks]
    rows = zip_longest(*map(reversed, columns))
    return [
        Text(" " * gap).join(
            line or Text(" " * width(column)) for line, column in zip(row, columns, strict=True)
        )
        for row in rows
    ][::-1]


def wrapped(pieces: Iterable[Text], columns: int) -> Block:
    """Pieces with a space between them, on as many lines as they need."""
    lines: Block = []
    for piece in pieces:
        if lines and lines[-1].cell_len + 1 + piece.cell_len <= columns:
            lines[-1] = Text(" ").join([lines[-1], piece])
        else:
            lines.append(piece)
    return lines
