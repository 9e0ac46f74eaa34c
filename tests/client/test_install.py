"""The client installs by itself, into an environment that has nothing."""

import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from tests.client.scripted import page
from tests.support.programs import program

ROOT = Path(__file__).parents[2]
USE = """
import importlib.metadata, json, sys
import gridwire_client

rows = gridwire_client.Gridwire(sys.argv[1]).players()
advice = []
for convert in (rows.to_polars, rows.to_pandas):
    try:
        convert()
    except ImportError as error:
        advice.append(str(error).rpartition(": ")[2])
needs = [one for one in importlib.metadata.requires("gridwire-client") if "extra" not in one]
ours = [name for name in importlib.metadata.packages_distributions() if name.startswith("gridwire")]
print(json.dumps({"name": rows[0].name, "advice": advice, "needs": needs, "ours": ours}))
"""


def run(*command, folder):
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A repository of the files as they are now, since the clone may be shallow or have changes."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "client", folder / "client", ignore=shutil.ignore_patterns("__pycache__", "dist", ".*"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    git = [
        program("git"),
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Add the client"]):
        run(*git, *arguments, folder=folder)
    run(program("uv"), "build", "--python", sys.executable, "--out-dir", "dist", "client", folder=folder)
    return {
        "wheel": next(folder.glob("dist/*.whl")),
        "sdist": next(folder.glob("dist/*.tar.gz")),
        "git": f"git+{folder.as_uri()}#subdirectory=client",
    }


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_it_installs_and_works_alone(sources, source, server, tmp_path):
    server.will(page([{"player_id": "99-1", "name": "A", "ids": {}}]))
    run(program("uv"), "venv", "--python", sys.executable, "venv", folder=tmp_path)
    run(program("uv"), "pip", "install", "--python", "venv", sources[source], folder=tmp_path)

    seen = json.loads(run(tmp_path / "venv/bin/python", "-I", "-c", USE, server.url, folder=tmp_path))

    assert (seen["name"], seen["ours"]) == ("A", ["gridwire_client"])
    assert seen["advice"] == ["pip install polars", "pip install pandas"]
    assert [need.partition("<")[0] for need in seen["needs"]] == ["httpx", "pydantic"]


def test_it_is_typed_and_shares_no_file_with_the_server(sources):
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        names = wheel.namelist()
    server = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]

    assert "gridwire_client/py.typed" in names
    assert {name.partition("/")[0] for name in names if ".dist-info/" not in name} == {"gridwire_client"}
    assert "gridwire_client" not in [Path(package).name for package in server["packages"]]
