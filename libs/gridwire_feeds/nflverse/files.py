"""CSV, gzipped CSV and Parquet, read a block at a time so that memory follows the columns used and not the file."""

import csv
import gzip
import io
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path

import polars as pl

from gridwire_feeds.failures import ChangedLayout, Corrupt, TooLarge
from gridwire_feeds.nflverse.datasets import MAX_UNPACKED_BYTES

_BLOCK_BYTES = 2 * 2**20
_MAX_PARQUET_ROWS = 1_000_000
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'",\n'))


def read_text_columns(
    path: Path, name: str, required: Collection[str], known: Collection[str]
) -> Iterator[pl.DataFrame]:
    """The known columns that the file has, all as text, in blocks of rows."""
    try:
        if name.endswith(".parquet"):
            yield _parquet(path, name, required, known)
        else:
            yield from _csv(path, name, required, known)
    except UnicodeDecodeError as error:
        raise Corrupt(f"{name} is not UTF-8. Save it as CSV UTF-8.") from error
    except (
        OSError,
        EOFError,
        zlib.error,
        csv.Error,
        pl.exceptions.PolarsError,
        pl.exceptions.PanicException,
    ) as error:
        raise Corrupt(f"{name} is damaged or cut short: {str(error).partition(chr(10))[0]}") from error


def _chosen(name: str, header: list[str], required: Collection[str], known: Collection[str]) -> list[str]:
    if missing := [column for column in required if column not in header]:
        hint = ". Its first line must be the comma-separated header." if len(missing) == len(required) else ""
        raise ChangedLayout(f"{name} lacks the required column(s) {', '.join(missing)}{hint}")
    if repeated := [column for column in known if header.count(column) > 1]:
        raise ChangedLayout(f"{name} has more than one column named {repeated[0]}")
    return [column for column in header if column in known]


def _parquet(path: Path, name: str, required: Collection[str], known: Collection[str]) -> pl.DataFrame:
    table = pl.scan_parquet(path, glob=False)
    columns = _chosen(name, table.collect_schema().names(), required, known)
    if table.select(pl.len()).collect().item() > _MAX_PARQUET_ROWS:
        raise TooLarge(f"{name} has more than {_MAX_PARQUET_ROWS:,} rows")
    return table.select(pl.col(columns).cast(pl.String)).collect()


def _csv(path: Path, name: str, required: Collection[str], known: Collection[str]) -> Iterator[pl.DataFrame]:
    with gzip.open(path) if name.endswith(".gz") else path.open("rb") as file:
        first_line = file.readline(_BLOCK_BYTES).decode("utf-8-sig")
        if not first_line.endswith("\n"):
            cause = "has CR line ends. Save it as CSV UTF-8." if "\r" in first_line else "is empty or cut short"
            raise Corrupt(f"{name} {cause}")
        header = [column.strip() for column in next(csv.reader([first_line]), [])]
        columns = _chosen(name, header, required, known)
        # Other columns get placeholder names, since pandas and R write their index column without one.
        head = ",".join(column if column in known else f"_{at}" for at, column in enumerate(header)).encode() + b"\n"
        yield pl.DataFrame(schema=dict.fromkeys(columns, pl.String))
        line = 2
        for block, structure in _blocks(file, name):
            block.decode()
            _check_widths(block, structure, len(header), name, line)
            line += structure.count(b"\n")
            yield pl.read_csv(head + block, columns=columns, infer_schema=False)


def _blocks(file: io.BufferedIOBase, name: str) -> Iterator[tuple[bytes, bytes]]:
    """Whole records, never cut inside a quoted field, with their quotes, commas and line breaks alone beside them."""
    while block := file.read(_BLOCK_BYTES):
        pieces, structure = [block], block.translate(None, _ALL_BUT_STRUCTURE)
        quotes = structure.count(b'"')
        while (quotes % 2 or not pieces[-1].endswith(b"\n")) and (rest := file.readline(_BLOCK_BYTES)):
            pieces.append(rest)
            quotes += rest.count(b'"')
            if len(pieces) > 100:
                break
        if file.tell() > MAX_UNPACKED_BYTES:
            raise TooLarge(f"{name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
        if quotes % 2:
            raise Corrupt(f"{name} is damaged or cut short: a quotation mark is never closed")
        yield b"".join(pieces), structure + b"".join(pieces[1:]).translate(None, _ALL_BUT_STRUCTURE)


def _check_widths(block: bytes, structure: bytes, width: int, name: str, first_line: int) -> None:
    """polars pads a short row with nulls and trims a long one, and either would be a silent misread."""
    outside_quotes, row = b"".join(structure.split(b'"')[::2]), b"," * (width - 1) + b"\n"
    if outside_quotes == row * (len(outside_quotes) // width) and block.endswith(b"\n"):
        return
    rows = csv.reader(io.StringIO(block.decode(), newline=""))
    for cells in rows:
        if len(cells) != width and any(map(str.strip, cells)):
            line = first_line + rows.line_num - 1
            raise Corrupt(
                f"{name} is damaged or cut short: line {line} has {len(cells)} fields, and the header {width}"
            )
