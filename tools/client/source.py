"""Python source: names, docstrings, and the project's own formatting."""

import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Collection
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_WIDTH = 116


class Unsupported(Exception):
    """The gateway declares something that the generator would get wrong."""


def identifier(name: str, reserved: Collection[str] = ()) -> str:
    """`pass` becomes `pass_`."""
    word = re.sub(r"\W", "_", name)
    if not word[:1].isalpha():
        word = f"field_{word.lstrip('_')}"
    return f"{word}_" if keyword.iskeyword(word) or word in reserved else word


def docstring(text: str, depth: int, arguments: dict[str, str] | None = None) -> list[str]:
    indent = "    " * depth
    lines = textwrap.wrap(_escaped(text), _WIDTH - len(indent) - 3)
    if arguments:
        lines += ["", "Args:"]
        for name, meaning in arguments.items():
            entry = f"{name}: {_escaped(meaning)}"
            lines += textwrap.wrap(entry, _WIDTH - len(indent), initial_indent=" " * 4, subsequent_indent=" " * 8)
    if not lines:
        return []
    if len(lines) == 1 and not lines[0].endswith('"'):
        return [f'{indent}"""{lines[0]}"""']
    return [f'{indent}"""{lines[0]}', *(indent + line for line in lines[1:]), f'{indent}"""']


def _escaped(text: str) -> str:
    return " ".join(text.split()).replace("\\", "\\\\").replace('"""', "'''")


def module(path: str, summary: str, body: str) -> str:
    """Ruff drops the imports that this module turns out not to need."""
    text = f'"""{summary}\n\nWritten by `python -m tools` from the gateway\'s declarations. Do not edit.\n"""\n\n{body}'
    for command in (["check", "--fix-only"], ["format"]):
        arguments = [sys.executable, "-m", "ruff", *command, "--quiet", "--no-cache", "--stdin-filename", path]
        done = subprocess.run(arguments, input=text, stdout=subprocess.PIPE, encoding="utf-8", cwd=_ROOT, check=True)
        text = done.stdout
    return text
