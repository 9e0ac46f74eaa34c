"""Finding PostgreSQL's client programs in the version that a server needs."""

import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from gridwire_local.stack import downloads
from gridwire_local.stack.places import StackError

_PROGRAMS = ("pg_dump", "pg_restore", "psql")


def client_programs(major: int, cache: Path, say: downloads.Say) -> Path:
    """The server's own major version: an older pg_dump refuses it, and a newer one writes what it cannot read back."""
    on_path = shutil.which("pg_dump")
    for folder in (Path(on_path).parent if on_path else None, Path(f"/usr/lib/postgresql/{major}/bin")):
        if folder and all(_major_version(folder / program) == major for program in _PROGRAMS):
            return folder
    if find_spec("rattler") is None:
        raise StackError(
            f"The server is PostgreSQL {major}, and this installation can neither find nor download that version of "
            f"{', '.join(_PROGRAMS)}. Put them on PATH, or run this command from a checkout of Gridwire."
        )
    what = f"PostgreSQL {major} (about 40 MB)"
    return downloads.conda_programs(cache / f"postgresql-{major}", what, say, f"postgresql {major}.*") / "bin"


def _major_version(program: Path) -> int | None:
    if not program.exists():
        return None
    answer = subprocess.run([program, "--version"], capture_output=True, text=True)
    found = re.search(r"\(PostgreSQL\) (\d+)", answer.stdout)
    return int(found[1]) if found else None
