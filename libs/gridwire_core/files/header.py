"""Finding a file's columns."""

import csv
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from gridwire_core.feeds.failures import ChangedLayout, Corrupt

HEADER_BYTES = 2**16
_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 20


@dataclass(frozen=True)
class Header:
    names: list[str]
    delimiter: str
    line: int
    end: int
    """The offset of the first byte below it."""


def column_names(written: Iterable[str], known: Collection[str]) -> list[str]:
    """Case, spaces and punctuation aside, so that `Game ID` is `game_id`."""
    by_letters = {_letters(column): column for column in known}
    return [by_letters.get(_letters(column), column.strip()) for column in written]


def _letters(column: str) -> str:
    return re.sub(r"[\W_]", "", column.lower())


def find_header(beginning: bytes, name: str, required: Collection[str], known: Collection[str]) -> Header:
    """The line and the delimiter that give the most required columns. What is above is a title, or Excel's `sep=`."""
    if not beginning.strip():
        raise Corrupt(f"{name} is empty")
    best, most, end = Header([], ",", 0, 0), 0, 0
    for number, line in enumerate(beginning.splitlines(keepends=True)[: _MOST_TITLE_LINES + 1], start=1):
        end += len(line)
        # The beginning may stop within a character of its last line.
        text = line.decode("utf-8-sig", "strict" if end < len(beginning) else "replace")
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
            names = column_names(cells, known)
            if (found := len(set(required).intersection(names))) > most:
                best, most = Header(names, delimiter, number, end), found
            if most == len(required):
                return best
    return best


def chosen_columns(name: str, header: Iterable[str], required: Collection[str], known: Collection[str]) -> list[str]:
    columns = [column for column in header if column in known]
    if missing := [column for column in required if column not in columns]:
        hint = f". A header must name them, within the first {_MOST_TITLE_LINES + 1} lines." if not columns else ""
        raise ChangedLayout(f"{name} lacks the required column(s) {', '.join(missing)}{hint}")
    if repeated := [column for column in known if columns.count(column) > 1]:
        raise ChangedLayout(f"{name} has more than one column named {repeated[0]}")
    return columns
