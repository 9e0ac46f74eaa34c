"""Starting a process quickly. Importing is most of a short command's time, and of a stack's start."""

import atexit
import gc
import os
import sys
from importlib import import_module
from types import ModuleType


def tune_process(*, describes_models: bool) -> None:
    """Call this before the models, or polars, are imported."""
    # Games are thousands of objects with no cycles, which the default threshold rescans constantly.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # By default polars' allocator holds on to 60 MB more while a season's plays are read.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,dirty_decay_ms:100,muzzy_decay_ms:0")
    # pydantic parses a model's source to find its fields' descriptions, which only the OpenAPI document shows.
    imported("gridwire_schemas.base").Model.model_config["use_attribute_docstrings"] = describes_models
    imported_without_rich("structlog")


def imported(name: str) -> ModuleType:
    """What an import makes lasts as long as the process, so the collector need never look at it."""
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()


def imported_without_rich(name: str) -> ModuleType:
    """structlog and httpx load rich wherever it is installed, for consoles of their own that Gridwire never uses."""
    if "rich" in sys.modules:
        return imported(name)
    sys.modules["rich"] = None  # type: ignore[assignment]
    try:
        return imported(name)
    finally:
        del sys.modules["rich"]
