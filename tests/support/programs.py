"""Programs that some tests need. Such a test skips where its program is absent, except in CI."""

import os
import shutil
import sys
from pathlib import Path

import pytest

# Where Gridwire's own commands are.
INSTALLED = Path(os.environ.get("GRIDWIRE_TEST_INSTALLED", Path(sys.executable).parent))


def program(*names):
    path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
