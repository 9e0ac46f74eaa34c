"""A table's rows as each game's JSON, written by polars so that no cell becomes a Python object."""

from collections.abc import Sequence

import polars as pl

# Each column is text for a moment, which for a whole season would take 80 MB.
_ROWS_AT_ONCE = 5000


class RowsByGame:
    """The table is sorted by game."""

    def __init__(
        self, table: pl.DataFrame, zero_unless_sent: Sequence[str] = (), mostly_null: Sequence[str] = ()
    ) -> None:
        self._rows = table.drop("game_id", *zero_unless_sent, *mostly_null)
        self._sparse = None
        if zero_unless_sent and table.height:
            always = pl.struct(self._rows.columns).struct.json_encode().str.strip_suffix("}")
            sometimes = (*map(_unless_zero, zero_unless_sent), *map(_unless_null, mostly_null))
            row = pl.concat_str(always, *sometimes, pl.lit("}"), ignore_nulls=True)
            self._sparse = pl.concat(some.select(row).to_series() for some in table.iter_slices(_ROWS_AT_ONCE))
        self._spans: dict[str, tuple[int, int]] = {}
        start = 0
        for length, game_id in table["game_id"].rle().struct.unnest().iter_rows():
            self._spans[game_id] = (start, length)
            start += length

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._spans

    def json(self, game_id: str) -> str:
        span = self._spans.get(game_id, (0, 0))
        if self._sparse is None:
            return self._rows.slice(*span).write_json()
        return f"[{','.join(self._sparse.slice(*span))}]"


def _unless_zero(column: str) -> pl.Expr:
    sent = pl.col(column).ne_missing(0)
    return pl.when(sent).then(pl.lit(f',"{column}":') + pl.col(column).cast(pl.String).fill_null("null"))


def _unless_null(column: str) -> pl.Expr:
    member = pl.struct(column).struct.json_encode().str.strip_prefix("{").str.strip_suffix("}")
    return pl.when(pl.col(column).is_not_null()).then(pl.lit(",") + member)
