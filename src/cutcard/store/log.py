"""Reading SQLite's write-ahead log, which format 1 used. It holds pages as they were written.

Its layout is in part 4 of https://www.sqlite.org/fileformat2.html.
"""

from struct import Struct

_HEADER_SIZE, _PAGE_SIZE = 32, slice(8, 12)
_FRAME_HEADER = Struct(">II16x")  # a page's number, and a size that only a commit has


def up_to_first_write_of(page: int, log: bytes) -> bytes:
    """The log as it was when that page had been committed once. All of it, if it never was."""
    frame_size = _FRAME_HEADER.size + int.from_bytes(log[_PAGE_SIZE])
    is_written = False
    for start in range(_HEADER_SIZE, len(log) - frame_size + 1, frame_size):
        number, size_after_commit = _FRAME_HEADER.unpack_from(log, start)
        is_written |= number == page
        if is_written and size_after_commit:
            return log[: start + frame_size]
    return log
