"""CSV, a block at a time, so that memory follows the columns used and not the file.

polars reads it for as long as it is written as upstream writes it. The csv module reads the rest, more slowly.
"""

import csv
import io
from collections.abc import Collection, Iterator
from operator import itemgetter
from typing import IO

import polars as pl

from gridwire_feeds.failures import Corrupt, TooLarge
from gridwire_feeds.nflverse.datasets import MAX_LINE_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES
from gridwire_feeds.nflverse.header import Header, chosen_columns, find_header

# The line of the file on which a row ends.
LINE = "_line"

_BLOCK_BYTES = 2 * 2**20
_HEADER_BYTES = 2**16
_BLOCK_ROWS = 5000
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'",\n'))

csv.field_size_limit(MAX_LINE_BYTES)


def read_delimited(
    file: IO[bytes], name: str, required: Collection[str], known: Collection[str]
) -> Iterator[pl.DataFrame]:
    header = find_header(file.read(_HEADER_BYTES), name, required, known)
    columns = chosen_columns(name, header.names, required, known)
    yield pl.DataFrame(schema={**dict.fromkeys(columns, pl.String), LINE: pl.UInt32})
    offset, line = file.seek(header.end), header.line
    while header.delimiter == "," and (block := file.read(_BLOCK_BYTES) + file.readline(_BLOCK_BYTES)):
        if (rows := _plain_rows(block, header, columns)) is None:
            break
        _check_size(name, offset + len(block), line + rows.height)
        yield rows.with_columns(pl.int_range(line + 1, line + 1 + rows.height, dtype=pl.UInt32).alias(LINE))
        offset, line = offset + len(block), line + rows.height
    file.seek(offset)
    yield from _loose_rows(file, name, header, columns, line)


def _check_size(name: str, size: int, lines: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise TooLarge(f"{name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
    if lines > MAX_ROWS:
        raise TooLarge(f"{name} has more than {MAX_ROWS:,} lines")


def _plain_rows(block: bytes, header: Header, columns: list[str]) -> pl.DataFrame | None:
    """None unless each line is one whole row, since polars silently pads a short row and trims a long one."""
    structure = block.translate(None, _ALL_BUT_STRUCTURE)
    outside_quotes, row = b"".join(structure.split(b'"')[::2]), b"," * (len(header.names) - 1) + b"\n"
    count = structure.count(b"\n")
    is_regular = len(outside_quotes) == len(row) * count and outside_quotes == row * count
    # polars does not see a quotation that begins after a space.
    if not is_regular or not block.endswith(b"\n") or b', "' in block:
        return None
    block.decode()
    # Other columns get placeholder names, since pandas and R write their index column without one.
    head = ",".join(column if column in columns else f"_{at}" for at, column in enumerate(header.names))
    try:
        return pl.read_csv(head.encode() + b"\n" + block, columns=columns, infer_schema=False)
    except pl.exceptions.ComputeError:
        return None


def _loose_rows(file: IO[bytes], name: str, header: Header, columns: list[str], line: int) -> Iterator[pl.DataFrame]:
    schema = {**dict.fromkeys(columns, pl.String), LINE: pl.UInt32}
    pick = itemgetter(*map(header.names.index, columns))
    rows: list[tuple[str | int | None, ...]] = []
    start = file.tell()
    for number, cells in _records(file, name, header, line):
        rows.append((*(cell or None for cell in pick(cells)), number))
        if len(rows) == _BLOCK_ROWS or file.tell() - start > _BLOCK_BYTES:
            yield pl.DataFrame(rows, schema, orient="row")
            rows, start = [], file.tell()
    if rows:
        yield pl.DataFrame(rows, schema, orient="row")


def _records(file: IO[bytes], name: str, header: Header, line: int) -> Iterator[tuple[int, list[str]]]:
    """A row of another width has its values under the wrong columns, so not even its game can be trusted."""
    named = max(at for at, column in enumerate(header.names, start=1) if column)
    width = len(header.names) if line > header.line else None
    lines = _Lines(file, name, line)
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
        raise Corrupt(f"{name} is damaged or cut short at line {lines.line}: {error}") from error


class _Lines:
    """A file's lines, refused once they pass a limit. A row goes on past a line break within quotation marks."""

    def __init__(self, file: IO[bytes], name: str, line: int) -> None:
        self._text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        self._name = name
        self._size = file.tell()
        self.line = line
        self.size_of_row = 0

    def __iter__(self) -> Iterator[str]:
        while written := self._text.readline(MAX_LINE_BYTES + 1):
            self.line += 1
            self._size += len(written)
            self.size_of_row += len(written)
            if self.size_of_row > MAX_LINE_BYTES:
                raise TooLarge(f"{self._name} has a row of more than {MAX_LINE_BYTES:,} bytes, at line {self.line}")
            _check_size(self._name, self._size, self.line)
            yield written
        # Or the wrapper would close the file, which is its opener's to close.
        self._text.detach()
