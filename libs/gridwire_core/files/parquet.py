"""Parquet, unpacked by a process of its own.

A few kilobytes of it can stand for gigabytes, its own account of its size may lie, and polars aborts when memory runs
out. So the process has a ceiling on its memory, and only it ends.
"""

import os
import resource
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from gridwire_core.feeds.failures import ChangedLayout, Corrupt, TooLarge
from gridwire_core.files.header import chosen_columns, column_names
from gridwire_core.files.limits import Limits

# Typing a batch has a fixed cost for each column, and a batch takes 16 bytes a cell until it is typed.
BATCH_CELLS = 400_000
_MEMORY_BYTES = 640 * 2**20
_SECONDS = 120
_TOO_LARGE, _ROUNDED = 3, 4
_EXACT_IN_32_BITS = 2**24


class _Rounded(Exception):
    """Its argument is the column."""


def read_parquet(
    path: Path, name: str, required: Collection[str], known: Collection[str], limits: Limits
) -> Iterator[pl.DataFrame]:
    with TemporaryDirectory(prefix="gridwire-") as folder:
        arguments = (_MEMORY_BYTES, limits.rows, limits.text_bytes, path, folder, *known)
        command = [sys.executable, "-P", "-m", __name__, *map(str, arguments)]
        # Each thread's stack counts against the ceiling.
        environment = os.environ | {"POLARS_MAX_THREADS": "1"}
        try:
            done = subprocess.run(command, env=environment, capture_output=True, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise TooLarge(f"{name} takes more than {_SECONDS} seconds to unpack") from None
        said = done.stdout.decode(errors="replace").strip()
        if done.returncode == _TOO_LARGE:
            raise TooLarge(f"{name} {said}")
        if done.returncode == _ROUNDED:
            raise ChangedLayout(f"{name}: {said} is saved as 32-bit floats, which have rounded its values")
        if done.returncode and (b"memory allocation" in done.stderr or b"MemoryError" in done.stderr):
            raise TooLarge(f"{name} takes more than {_MEMORY_BYTES:,} bytes of memory to unpack")
        if done.returncode:
            raise Corrupt(f"{name} is damaged or cut short: {said or f'its reader ended with {done.returncode}'}")
        names = None
        for unpacked in sorted(Path(folder).iterdir()):
            batch = pl.read_ipc(unpacked.read_bytes())
            names = names or chosen_columns(name, column_names(batch.columns, known), required, known)
            yield batch.rename(dict(zip(batch.columns, names, strict=True)))


def _unpack(limits: Limits, path: str, folder: str, *known: str) -> str | None:
    """Writes the known columns as text, a batch to a file, or says which limit they pass."""
    table = pl.scan_parquet(path, glob=False)
    if table.select(pl.len()).collect().item() > limits.rows:
        return f"has more than {limits.rows:,} rows"
    columns, size = [], 0
    written = table.collect_schema().names()
    for at, column in enumerate(column_names(written, known)):
        if column in known:
            values = table.select(pl.nth(at)).collect().to_series()
            size += _size_as_text(values)
            if size > limits.text_bytes:
                return f"has more than {limits.text_bytes:,} bytes in the columns that are read"
            if values.dtype == pl.Float32 and (values.is_finite() & (values.abs() > _EXACT_IN_32_BITS)).any():
                raise _Rounded(column)
            columns.append(_compact(values))
    rows = pl.DataFrame(columns)
    step = BATCH_CELLS // (rows.width or 1)
    for start in range(0, rows.height or 1, step):
        rows.slice(start, step).cast(pl.String).write_ipc(Path(folder, f"{start:010}.arrow"))
    return None


def _compact(values: pl.Series) -> pl.Series:
    """R writes whole numbers as doubles, and their text is read faster without its `.0`."""
    if values.dtype.is_float() and (values.cast(pl.Int32, strict=False).eq_missing(values)).all():
        return values.cast(pl.Int32)
    return values


def _size_as_text(values: pl.Series) -> int:
    """Measured while a dictionary's values are still shared, before anything copies them."""
    is_coded = isinstance(values.dtype, pl.Categorical | pl.Enum)
    lengths = values.cat.len_bytes() if is_coded else values.cast(pl.String).str.len_bytes()
    return int(lengths.cast(pl.Int64).sum())


def _main(ceiling: str, rows: str, text_bytes: str, *arguments: str) -> int:
    # A lower ceiling may be in force already, and macOS may refuse any.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (int(ceiling), int(ceiling)))
    try:
        refusal = _unpack(Limits(int(rows), int(text_bytes)), *arguments)
    except _Rounded as column:
        print(column)
        return _ROUNDED
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        print(str(error).partition("\n")[0])
        return 1
    print(refusal or "")
    return _TOO_LARGE if refusal else 0


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
