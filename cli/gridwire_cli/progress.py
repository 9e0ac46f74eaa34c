"""The progress bar of a long command. It is drawn on a terminal alone, and leaves nothing behind."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    def __init__(self, total: int = 100) -> None:
        self._drawn = _drawn(total) if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        if self._drawn:
            self._drawn.start()
        return self

    def __exit__(self, *_: Any) -> None:
        if self._drawn:
            self._drawn.stop()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """While something is printed."""
        self.__exit__()
        yield
        self.__enter__()

    def show(self, step: str | None = None, done: int | None = None, total: int | None = None) -> None:
        """What is not given stays."""
        if self._drawn:
            self._drawn.update(self._drawn.task_ids[0], description=step, completed=done, total=total)


def _drawn(total: int) -> "Progress":
    # rich is slow to import, and a script or a cron job has no use for it.
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("Looking", total=total)
    return bar
