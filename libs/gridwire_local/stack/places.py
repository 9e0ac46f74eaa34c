"""Where the local stack keeps things, and how other commands find it."""

import fcntl
import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from gridwire_core.errors import GridwireError
from gridwire_core.settings import Settings

ENV_FILE = "stack.env"
_LOCK_FILE = "stack.lock"


class StackError(GridwireError):
    """The local stack cannot start or go on."""


def is_root() -> bool:
    return os.geteuid() == 0


def cache_dir(settings: Settings) -> Path:
    # PostgreSQL runs as `nobody` under root, and cannot reach binaries in root's home.
    default = platformdirs.site_cache_path("gridwire") if is_root() else platformdirs.user_cache_path("gridwire")
    return (settings.cache_dir or default).absolute()


def data_dir(settings: Settings) -> Path:
    return (settings.data_dir or platformdirs.user_data_path("gridwire")).absolute()


def default_state(settings: Settings) -> Path:
    return data_dir(settings) / "stack"


def write_private(path: Path, text: str) -> None:
    """Write a file that appears whole, and that only its owner can read."""
    draft = path.with_name(path.name + ".new")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


@contextmanager
def claimed(state: Path) -> Iterator[None]:
    """Hold a state folder for this process. The lock goes with the process, however it ends."""
    try:
        state.mkdir(parents=True, exist_ok=True, mode=0o700)
        handle = (state / _LOCK_FILE).open("a")
    except OSError as error:
        raise StackError(f"Cannot keep state in {state}: {error.strerror}.") from error
    with handle:
        try:
            fcntl.lockf(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            advice = "Stop it first. For a second stack, pass another --state."
            raise StackError(f"A stack is already running on {state}. {advice}") from None
        (state / ENV_FILE).unlink(missing_ok=True)
        yield


def _is_running(state: Path) -> bool:
    if not (state / ENV_FILE).exists():
        return False
    with (state / _LOCK_FILE).open() as handle:
        try:
            fcntl.lockf(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError:
            return True
    return False


def advertised_variables(state: Path) -> dict[str, str]:
    """What the stack on this folder tells other commands. Empty unless it is running."""
    if not _is_running(state):
        return {}
    return dict(line.split("=", 1) for line in (state / ENV_FILE).read_text(encoding="utf-8").splitlines())


@contextmanager
def advertised(settings: Settings, state: Path, variables: Mapping[str, str], *, findable: bool) -> Iterator[None]:
    """Write `stack.env`, and leave a link by which other commands find it."""
    link = data_dir(settings) / "running" / hashlib.sha256(bytes(state)).hexdigest()[:16]
    if findable:
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(state)
    write_private(state / ENV_FILE, "".join(f"{name}={value}\n" for name, value in variables.items()))
    try:
        yield
    finally:
        (state / ENV_FILE).unlink(missing_ok=True)
        link.unlink(missing_ok=True)


def running_stack(settings: Settings) -> Path | None:
    """The `stack.env` of the one local stack that is running."""
    try:
        links = (data_dir(settings) / "running").glob("*")
    except RuntimeError:
        # A container's user may have no home.
        return None
    states = sorted(link.resolve() for link in links if _is_running(link))
    if len(states) > 1:
        choices = " or ".join(f"`set -a; . {state / ENV_FILE}`" for state in states)
        raise StackError(f"Several local stacks are running. Choose one with {choices}.")
    return states[0] / ENV_FILE if states else None
