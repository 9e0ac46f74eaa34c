"""The `gridwire-health-controller` command."""

import sys

from gridwire_cli.startup import imported, tune_process
from gridwire_cli.terminal import plain_errors, warn


def main() -> None:
    if sys.argv[1:]:
        warn("gridwire-health-controller takes no arguments. Its window and its right to write come from its settings.")
        sys.exit(2)
    tune_process(describes_models=False)
    with plain_errors():
        sys.exit(0 if imported("gridwire_cli.sweeping").print_sweep() else 1)
