"""A file that a lane wants of a source."""

from dataclasses import dataclass

# Preferred first. Parquet carries a build time, so its bytes change even when its rows do not.
FORMATS = (".csv.gz", ".csv", ".parquet")


@dataclass(frozen=True)
class Wanted:
    """In whichever format it comes."""

    dataset: str
    tag: str
    stem: str

    @property
    def names(self) -> list[str]:
        return [self.stem + suffix for suffix in FORMATS]
