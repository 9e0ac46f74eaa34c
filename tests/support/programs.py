"""Programs that some tests need. Such a test skips where its program is absent, except in CI."""

import os
import shutil

import pytest


def program(*names):
    path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
