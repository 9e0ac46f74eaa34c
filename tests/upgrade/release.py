"""The released code, unpacked and run. It is kept as an archive, since a shallow clone has no history."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "3939f5f73e6f7f7f97045af3c83aabc4df258524"
ARCHIVE = Path(__file__).with_name(f"{COMMIT[:7]}.tar.xz")
ARCHIVED = (
    *("schemas/gridwire_schemas", "schemas/promised.txt", "libs", "services", "cli", "examples"),
    *("tests/__init__.py", "tests/support"),
)


class Release:
    def __init__(self, folder):
        self.folder = folder
        with tarfile.open(ARCHIVE) as archive:
            archive.extractall(folder, filter="data")

    def environment(self):
        """Python then finds the release's packages before the installed ones."""
        roots = [self.folder / root for root in (".", "schemas", "libs", "cli")] + [*self.folder.glob("services/*")]
        return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, roots))}

    def run(self, script, text):
        command = [sys.executable, "-P", script]
        done = subprocess.run(command, input=text, env=self.environment(), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout.splitlines()[-1]
