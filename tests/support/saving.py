"""A table, as programs and people save it again."""

import csv
import io
import re


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue().encode()


def from_r(header, rows):
    def cell(text):
        return "NA" if not text else text if re.fullmatch(r"-?[\d.]+", text) else '"' + text.replace('"', '""') + '"'

    lines = [['""', *map(cell, header)], *([f'"{number}"', *map(cell, row)] for number, row in enumerate(rows, 1))]
    return "".join(",".join(line) + "\n" for line in lines).encode()


def from_pandas(header, rows):
    floated = ([number, *(re.sub(r"^(-?\d+)$", r"\1.0", text) for text in row)] for number, row in enumerate(rows))
    return written([["", *header], *floated])


def from_excel(header, rows):
    return b"\xef\xbb\xbf" + written([header, *rows, [""] * len(header), ["  "]], lineterminator="\r\n")


def reordered(header, rows):
    return written(row[::-1] for row in (header, *rows))


def with_a_new_column(header, rows):
    return written([[*header[:2], "new", *header[2:]], *([*row[:2], 'a,\n"b"', *row[2:]] for row in rows)])


def without_a_last_line_break(header, rows):
    return written([header, *rows]).rstrip()


def with_semicolons_and_decimal_commas(header, rows):
    rows = ([re.sub(r"^(-?\d+)\.(\d+)$", r"\1,\2", text) for text in row] for row in rows)
    return b"sep=;\n" + written([header, *rows], delimiter=";")


def with_tabs_and_cr(header, rows):
    return written([header, *rows], delimiter="\t", lineterminator="\r")


def with_a_title_and_worded_header(header, rows):
    return written([["Week 1, season"], [], [column.replace("_", " ").title() for column in header], *rows])


def with_spaces_before_quotes(header, rows):
    return written([header, *rows], quoting=csv.QUOTE_ALL).replace(b'","', b'", "')


def with_a_last_delimiter(header, rows):
    return written([header, *([*row, ""] for row in rows)])


def joined_from_two(header, rows):
    return written([header, *rows[:-1], [], header, rows[-1]])


SAVERS = [
    *(from_r, from_pandas, from_excel, reordered, with_a_new_column, without_a_last_line_break, joined_from_two),
    *(with_semicolons_and_decimal_commas, with_tabs_and_cr, with_a_title_and_worded_header),
    *(with_spaces_before_quotes, with_a_last_delimiter),
]
