"""`gridwire run`."""

from importlib import import_module

from gridwire_cli.finding import found_settings
from gridwire_runtime.service import run_service


def run(name: str) -> None:
    run_service(name, import_module(f"gridwire_{name}.service").serve, found_settings())
