"""CSV, gzipped CSV and Parquet, as columns of text."""

import csv
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, cast

import polars as pl
from isal import igzip, isal_zlib

from gridwire_core.feeds.failures import Corrupt, TooLarge
from gridwire_core.files.delimited import LINE, read_delimited
from gridwire_core.files.limits import MAX_TEXT_BYTES
from gridwire_core.files.parquet import read_parquet

# Typing a batch has a fixed cost, and a block of plays has few rows.
_BATCH_CELLS = 400_000
# Its stub declares the class as an instance.
_NOT_DEFLATED = cast("type[Exception]", isal_zlib.error)


def read_text_columns(
    path: Path, name: str, required: Collection[str], known: Collection[str]
) -> Iterator[pl.DataFrame]:
    """The known columns that the file has, all as text, and `LINE`, in batches of rows."""
    size = 0
    batch: list[pl.DataFrame] = []
    try:
        for block in _blocks(path, name, required, known):
            size += sum(block.select(pl.col(pl.String).str.len_bytes().sum()).row(0))
            if size > MAX_TEXT_BYTES:
                raise TooLarge(f"{name} has more than {MAX_TEXT_BYTES:,} bytes in the columns that are read")
            if sum(waiting.height for waiting in batch) * block.width > _BATCH_CELLS:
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


def _blocks(path: Path, name: str, required: Collection[str], known: Collection[str]) -> Iterator[pl.DataFrame]:
    if name.endswith(".parquet"):
        yield read_parquet(path, name, required, known).with_row_index(LINE, offset=1)
        return
    # It unpacks three times as fast as the standard library's gzip.
    with igzip.open(path) if name.endswith(".gz") else path.open("rb") as file:  # type: ignore[no-untyped-call]
        yield from read_delimited(cast("IO[bytes]", file), name, required, known)
