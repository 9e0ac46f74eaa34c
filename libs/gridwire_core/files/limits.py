"""How large an upstream's file may be."""

from dataclasses import dataclass

MAX_FILE_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_LINE_BYTES = 2 * 2**20


@dataclass(frozen=True)
class Limits:
    """Each some times what the largest real file of its kind has. Text counts only in the columns that are read."""

    rows: int = 250_000
    text_bytes: int = 64 * 2**20
