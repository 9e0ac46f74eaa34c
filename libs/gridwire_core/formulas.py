"""Keeping text from being run by a spreadsheet."""

_STARTS_A_FORMULA = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def as_text(cell: str) -> str:
    risky = cell.lstrip().startswith(_STARTS_A_FORMULA) or cell.startswith(("\t", "\r", "\n"))
    return f"'{cell}" if risky else cell
