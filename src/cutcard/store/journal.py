"""Reading SQLite's rollback journal, which holds pages as they were before a write.

Its layout is in part 3 of https://www.sqlite.org/fileformat2.html.
"""

from dataclasses import dataclass
from pathlib import Path
from struct import Struct

FIRST_PAGE = 1  # it has the database's header, and is written only as a write commits
_MAGIC = bytes.fromhex("d9d505f920a163d7")
_SEGMENT_HEADER = Struct(">8s5I")
_NUMBER_SIZE = 4  # bytes, of a record's page number and of its checksum
_CHECKSUM_STEP = 200
_CHANGE_COUNTER, _PAGE_COUNT = slice(24, 28), slice(28, 32)  # in the first page
_SIZES = [2**power for power in range(5, 17)]  # that a sector or a page can have


@dataclass(frozen=True)
class Journal:
    page_size: int
    page_count: int  # of the database, before the write
    pages: dict[int, bytes]
    unwritten: set[int]  # pages that the write cannot yet have changed in the file

    def fits_header_of(self, path: Path) -> bool:
        """Whether the file's header is from just before this write, or from its commit."""
        with path.open("rb") as file:
            header = file.read(self.page_size)
        if FIRST_PAGE not in self.pages:
            length = path.stat().st_size // self.page_size
            return int.from_bytes(header[_PAGE_COUNT]) <= self.page_count <= length
        before = int.from_bytes(self.pages[FIRST_PAGE][_CHANGE_COUNTER])
        return int.from_bytes(header[_CHANGE_COUNTER]) in (before, before + 1)

    def pages_changed_in(self, path: Path) -> set[int]:
        changed = set()
        with path.open("rb") as file:
            for number, page in self.pages.items():
                file.seek((number - FIRST_PAGE) * self.page_size)
                if file.read(self.page_size) != page:
                    changed.add(number)
        return changed


def read_journal(content: bytes) -> Journal | None:
    """None if it has no valid header, in which case SQLite takes nothing from it."""
    if len(content) < _SEGMENT_HEADER.size:
        return None
    magic, _, _, page_count, sector_size, page_size = _SEGMENT_HEADER.unpack_from(content)
    if magic != _MAGIC or sector_size not in _SIZES or page_size not in _SIZES:
        return None
    pages: dict[int, bytes] = {}
    start = 0
    while start + sector_size <= len(content):
        magic, count, nonce, *_ = _SEGMENT_HEADER.unpack_from(content, start)
        records = _records(content, start + sector_size, page_size, nonce)
        if magic != _MAGIC:
            # A segment gets its magic number before any of its pages is changed in the file.
            return Journal(page_size, page_count, pages | dict(records), set(dict(records)))
        pages |= records[:count]
        end = start + sector_size + count * (page_size + 2 * _NUMBER_SIZE)
        start = end + -end % sector_size
    return Journal(page_size, page_count, pages, set())


def _records(content: bytes, start: int, page_size: int, nonce: int) -> list[tuple[int, bytes]]:
    """Page numbers with their pages, as far as the checksums hold."""
    record, found = Struct(f">I{page_size}sI"), []
    for offset in range(start, len(content) - record.size + 1, record.size):
        number, page, checksum = record.unpack_from(content, offset)
        sample = page[page_size - _CHECKSUM_STEP :: -_CHECKSUM_STEP]
        if number < FIRST_PAGE or checksum != (nonce + sum(sample)) % 2**32:
            break
        found.append((number, page))
    return found
