"""Named queries, kept in a `.sql` file beside the module that runs them."""

import re
from pathlib import Path


def load_queries(module_file: str) -> dict[str, str]:
    """Split the module's `.sql` file at its `-- name: …` lines."""
    text = Path(module_file).with_suffix(".sql").read_text(encoding="utf-8")
    pieces = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))
