"""A list of models that can become a data frame."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, get_args, overload

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from gridwire_client import frames
from gridwire_client.base import Model

if TYPE_CHECKING:
    import pandas
    import polars

M = TypeVar("M", bound=Model)


class Rows(list[M]):
    """A list that knows its model, so that its frames have the same columns and types whatever it holds."""

    def __init__(self, model: type[M], items: Iterable[M] = ()) -> None:
        super().__init__(items)
        self.model = model
        self.warnings: list[str] = []
        """What the gateway ignored in the request, or has nothing of."""
        self.next: str | None = None
        """Where `limit` cut the list short. Pass it as `cursor` for the rest."""

    def to_polars(self) -> "polars.DataFrame":
        """A row for each item. A nested object becomes columns, such as `home_score`."""
        return frames.to_polars(self.model, self)

    def to_pandas(self) -> "pandas.DataFrame":
        """The columns of `to_polars`, in pandas' nullable types."""
        return frames.to_pandas(self.model, self)

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> M: ...

    @overload
    def __getitem__(self, index: slice, /) -> "Rows[M]": ...

    def __getitem__(self, index: SupportsIndex | slice, /) -> "M | Rows[M]":
        if isinstance(index, slice):
            return Rows(self.model, super().__getitem__(index))
        return super().__getitem__(index)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        (model,) = get_args(source)
        items = core_schema.list_schema(handler.generate_schema(model))
        return core_schema.no_info_after_validator_function(lambda found: cls(model, found), items)
