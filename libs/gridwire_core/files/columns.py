"""CSV, gzipped CSV and Parquet, as columns of text."""

import csv
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, cast

import polars as pl
from isal import igzip, isal_zlib

from gridwire_core.feeds.failures import Corrupt, TooLarge
from gridwire_core.files.delimited import LINE, read_delimited
from gridwire_core.files.header import HEADER_BYTES, column_names, find_header
from gridwire_core.files.limits import Limits
from gridwire_core.files.parquet import BATCH_CELLS, read_parquet

# Its stub declares the class as an instance.
_NOT_DEFLATED = cast("type[Exception]", isal_zlib.error)


def read_text_columns(
    path: Path, name: str, required: Collection[str], known: Collection[str], limits: Limits
) -> Iterator[pl.DataFrame]:
    """The known columns that the file has, all as text, and `LINE`, in batches of rows."""
    size = 0
    batch: list[pl.DataFrame] = []
    try:
        for block in _blocks(path, name, required, known, limits):
            size += sum(block.select(pl.col(pl.String).str.len_bytes().sum()).row(0))
            if size > limits.text_bytes:
                raise TooLarge(f"{name} has more than {limits.text_bytes:,} bytes in the columns that are read")
            if sum(waiting.height for waiting in batch) * block.width > BATCH_CELLS:
                yield pl.concat(batch, rechunk=True)
                batch = []
            batch.append(block)
        yield pl.concat(batch, rechunk=True)
    except UnicodeDecodeError as error:
        raise Corrupt(f"{name} is not UTF-8. Save it as CSV UTF-8.") from error
    except (
        OSError,
        EOFError,
        _NOT_DEFLATED,
        csv.Error,
        pl.exceptions.PolarsError,
        pl.exceptions.PanicException,
    ) as error:
        raise Corrupt(f"{name} is damaged or cut short: {str(error).partition(chr(10))[0]}") from error


def columns_of(path: Path, name: str, required: Collection[str], known: Collection[str]) -> list[str]:
    """Every column of a file that has been read."""
    if name.endswith(".parquet"):
        return column_names(pl.scan_parquet(path, glob=False).collect_schema().names(), known)
    with _opened(path, name) as file:
        return find_header(file.read(HEADER_BYTES), name, required, known).names


def _blocks(
    path: Path, name: str, required: Collection[str], known: Collection[str], limits: Limits
) -> Iterator[pl.DataFrame]:
    if name.endswith(".parquet"):
        line = 1
        for block in read_parquet(path, name, required, known, limits):
            yield block.with_row_index(LINE, offset=line)
            line += block.height
        return
    with _opened(path, name) as file:
        yield from read_delimited(file, name, required, known, limits.rows)


def _opened(path: Path, name: str) -> IO[bytes]:
    # It unpacks three times as fast as the standard library's gzip.
    return cast("IO[bytes]", igzip.open(path) if name.endswith(".gz") else path.open("rb"))  # type: ignore[no-untyped-call]
