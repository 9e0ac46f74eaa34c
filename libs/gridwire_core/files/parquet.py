"""Parquet, unpacked by a process of its own.

A few kilobytes of it can stand for gigabytes, its own account of its size may lie, and polars aborts when memory runs
out. So the process has a ceiling on its memory, and only it ends.
"""

import os
import resource
import subprocess
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from gridwire_core.feeds.failures import Corrupt, TooLarge
from gridwire_core.files.header import chosen_columns, column_names
from gridwire_core.files.limits import MAX_ROWS, MAX_TEXT_BYTES

_MEMORY_BYTES = 640 * 2**20
_SECONDS = 120
_TOO_LARGE = 3


def read_parquet(path: Path, name: str, required: Collection[str], known: Collection[str]) -> pl.DataFrame:
    with TemporaryDirectory(prefix="gridwire-") as folder:
        unpacked = Path(folder, "columns.arrow")
        command = [sys.executable, "-P", "-m", __name__, str(_MEMORY_BYTES), str(path), str(unpacked), *known]
        # Each thread's stack counts against the ceiling.
        environment = os.environ | {"POLARS_MAX_THREADS": "1"}
        try:
            done = subprocess.run(command, env=environment, capture_output=True, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise TooLarge(f"{name} takes more than {_SECONDS} seconds to unpack") from None
        said = done.stdout.decode(errors="replace").strip()
        if done.returncode == _TOO_LARGE:
            raise TooLarge(f"{name} {said}")
        if done.returncode and (b"memory allocation" in done.stderr or b"MemoryError" in done.stderr):
            raise TooLarge(f"{name} takes more than {_MEMORY_BYTES:,} bytes of memory to unpack")
        if done.returncode:
            raise Corrupt(f"{name} is damaged or cut short: {said or f'its reader ended with {done.returncode}'}")
        table = pl.read_ipc(unpacked.read_bytes())
    names = chosen_columns(name, column_names(table.columns, known), required, known)
    return table.rename(dict(zip(table.columns, names, strict=True)))


def _unpack(path: str, unpacked: str, *known: str) -> str | None:
    """Writes the known columns as text, or says which limit they pass."""
    table = pl.scan_parquet(path, glob=False)
    if table.select(pl.len()).collect().item() > MAX_ROWS:
        return f"has more than {MAX_ROWS:,} rows"
    columns, size = [], 0
    written = table.collect_schema().names()
    for at, column in enumerate(column_names(written, known)):
        if column in known:
            values = table.select(pl.nth(at)).collect().to_series()
            size += _size_as_text(values)
            if size > MAX_TEXT_BYTES:
                return f"has more than {MAX_TEXT_BYTES:,} bytes in the columns that are read"
            columns.append(values.cast(pl.String))
    pl.DataFrame(columns).write_ipc(unpacked)
    return None


def _size_as_text(values: pl.Series) -> int:
    """Measured while a dictionary's values are still shared, before anything copies them."""
    is_coded = isinstance(values.dtype, pl.Categorical | pl.Enum)
    lengths = values.cat.len_bytes() if is_coded else values.cast(pl.String).str.len_bytes()
    return int(lengths.cast(pl.Int64).sum())


def _main(ceiling: str, *arguments: str) -> int:
    # A lower ceiling may be in force already, and macOS may refuse any.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (int(ceiling), int(ceiling)))
    try:
        refusal = _unpack(*arguments)
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        print(str(error).partition("\n")[0])
        return 1
    print(refusal or "")
    return _TOO_LARGE if refusal else 0


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
