"""CSV, a block at a time, so that memory follows the columns used and not the file.

polars reads it for as long as it is written as upstream writes it. The csv module reads the rest, more slowly.
"""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import IO

import polars as pl

from gridwire_core.feeds.failures import Corrupt, TooLarge
from gridwire_core.files.header import HEADER_BYTES, Header, chosen_columns, find_header
from gridwire_core.files.limits import MAX_LINE_BYTES, MAX_UNPACKED_BYTES

# The line of the file on which a row ends.
LINE = "_line"

_BLOCK_BYTES = 2 * 2**20
_BLOCK_ROWS = 5000
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'",\n'))
# Looking behind, since a search that begins with the comma stops at every field.
_QUOTE_AFTER_SPACE = re.compile(b' "(?<=, ")')

csv.field_size_limit(MAX_LINE_BYTES)


def read_delimited(
    file: IO[bytes], name: str, required: Collection[str], known: Collection[str], most_lines: int
) -> Iterator[pl.DataFrame]:
    header = find_header(file.read(HEADER_BYTES), name, required, known)
    columns = chosen_columns(name, header.names, required, known)
    yield pl.DataFrame(schema={**dict.fromkeys(columns, pl.String), LINE: pl.UInt32})
    offset, line = file.seek(header.end), header.line
    while header.delimiter == "," and (block := file.read(_BLOCK_BYTES) + file.readline(_BLOCK_BYTES)):
        if not (ends := _row_ends(block, len(header.names))):
            break
        _check_size(name, offset + len(block), line + ends[-1], most_lines)
        if (rows := _plain_rows(block, header, columns)) is None or rows.height != len(ends):
            break
        yield rows.hstack([pl.Series(LINE, ends, pl.UInt32) + line])
        offset, line = offset + len(block), line + ends[-1]
    file.seek(offset)
    yield from _loose_rows(_Lines(file, name, line, most_lines), header, columns)


def _check_size(name: str, size: int, lines: int, most_lines: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise TooLarge(f"{name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
    if lines > most_lines:
        raise TooLarge(f"{name} has more than {most_lines:,} lines")


def _row_ends(block: bytes, width: int) -> Sequence[int] | None:
    """The line on which each row ends. None unless all are whole, since polars silently pads and trims rows."""
    structure = block.translate(None, _ALL_BUT_STRUCTURE)
    outside_quotes, row = b"".join(structure.split(b'"')[::2]), b"," * (width - 1) + b"\n"
    count = len(outside_quotes) // width
    if outside_quotes != row * count or structure.count(b'"') % 2 or not block.endswith(b"\n"):
        return None
    if count == structure.count(b"\n"):
        # polars does not see a quotation that begins after a space.
        return None if _QUOTE_AFTER_SPACE.search(block) else range(1, count + 1)
    # A line break is within a field only if its quotation began the field. Two stray inch marks would join rows.
    if not all(before.endswith((b",", b"\n")) for before in filter(None, block.split(b'"')[::2])):
        return None
    quotes_so_far = accumulate(line.count(b'"') for line in structure.splitlines())
    return [line for line, quotes in enumerate(quotes_so_far, start=1) if quotes % 2 == 0]


def _plain_rows(block: bytes, header: Header, columns: list[str]) -> pl.DataFrame | None:
    block.decode()
    # Other columns get placeholder names, since pandas and R write their index column without one.
    head = ",".join(column if column in columns else f"_{at}" for at, column in enumerate(header.names))
    try:
        return pl.read_csv(head.encode() + b"\n" + block, columns=columns, infer_schema=False)
    except pl.exceptions.ComputeError:
        return None


def _loose_rows(lines: "_Lines", header: Header, columns: list[str]) -> Iterator[pl.DataFrame]:
    schema = {**dict.fromkeys(columns, pl.String), LINE: pl.UInt32}
    pick = itemgetter(*map(header.names.index, columns))
    rows: list[tuple[str | int | None, ...]] = []
    start = lines.size
    for number, cells in _records(lines, header):
        rows.append((*(cell or None for cell in pick(cells)), number))
        if len(rows) == _BLOCK_ROWS or lines.size - start > _BLOCK_BYTES:
            yield pl.DataFrame(rows, schema, orient="row")
            rows, start = [], lines.size
    if rows:
        yield pl.DataFrame(rows, schema, orient="row")


def _records(lines: "_Lines", header: Header) -> Iterator[tuple[int, list[str]]]:
    """A row of another width has its values under the wrong columns, so not even its game can be trusted."""
    named = max(at for at, column in enumerate(header.names, start=1) if column)
    width = len(header.names) if lines.line > header.line else None
    try:
        for cells in csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True):
            lines.size_of_row = 0
            if not "".join(cells).strip() or (cells[0].startswith("#") and len(cells) < named):
                continue
            # Every row may end in a delimiter that the header lacks, or the other way round.
            if width is None:
                width = len(cells) if len(cells) >= named and not any(cells[named:]) else len(header.names)
            if len(cells) != width:
                raise csv.Error(f"it has {len(cells)} fields, and the header {len(header.names)}")
            yield lines.line, cells
    except csv.Error as error:
        raise Corrupt(f"{lines.name} is damaged or cut short at line {lines.line}: {error}") from error


class _Lines:
    """A file's lines, refused once they pass a limit. A row goes on past a line break within quotation marks."""

    def __init__(self, file: IO[bytes], name: str, line: int, most_lines: int) -> None:
        self._text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        self._most_lines = most_lines
        self.name = name
        self.size = file.tell()
        self.line = line
        self.size_of_row = 0

    def __iter__(self) -> Iterator[str]:
        while written := self._text.readline(MAX_LINE_BYTES + 1):
            self.line += 1
            self.size += len(written)
            self.size_of_row += len(written)
            if self.size_of_row > MAX_LINE_BYTES:
                raise TooLarge(f"{self.name} has a row of more than {MAX_LINE_BYTES:,} bytes, at line {self.line}")
            _check_size(self.name, self.size, self.line, self._most_lines)
            yield written
        # Or the wrapper would close the file, which is its opener's to close.
        self._text.detach()
