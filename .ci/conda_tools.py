"""Install programs from conda-forge into a folder, once: conda_tools.py FOLDER PACKAGE..."""

import sys
from pathlib import Path

from gridwire_local.stack.downloads import conda_programs

conda_programs(Path(sys.argv[1]), ", ".join(sys.argv[2:]), print, *sys.argv[2:])
