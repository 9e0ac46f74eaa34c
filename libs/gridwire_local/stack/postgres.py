"""A PostgreSQL server on loopback."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from gridwire_local.stack.places import is_root, write_private
from gridwire_local.stack.processes import HOST, Child

SUPERUSER = "postgres"
_FOLDER = "postgres"
# With three leagues the services alone can take nearly all of the default 100 connections.
_CONFIGURATION = ("unix_socket_directories=", "jit=off", "max_connections=200")


class Postgres:
    def __init__(self, binaries: Path, state: Path, port: int, password: str, options: Sequence[str] = ()) -> None:
        self.port = port
        self._binaries = binaries
        self._password = password
        self._folder = state / _FOLDER
        self._logs = state / "logs"
        configuration = [f"listen_addresses={HOST}", f"port={port}", *_CONFIGURATION, *options]
        command = [str(binaries / "postgres"), "-D", self._data_path(self._folder), *(f"--{o}" for o in configuration)]
        # SIGINT is PostgreSQL's fast shutdown. SIGTERM would wait for every client to leave.
        self.child = Child(
            "PostgreSQL", command, self._logs / "postgres.log", self._as_owner(self._folder), signal.SIGINT
        )

    @staticmethod
    def has_data(state: Path) -> bool:
        return (state / _FOLDER).is_dir()

    def url(self, database: str = "postgres", user: str = SUPERUSER, password: str | None = None) -> str:
        return f"postgresql://{user}:{password or self._password}@{HOST}:{self.port}/{database}"

    def start(self) -> None:
        if not self._folder.exists():
            self._initialise()
        self.child.start()

    def wait(self) -> None:
        ask = [str(self._binaries / "pg_isready"), "--quiet", f"--host={HOST}", f"--port={self.port}", "-U", SUPERUSER]
        self.child.wait_until(lambda: subprocess.run(ask).returncode == 0)

    @contextmanager
    def running(self) -> Iterator[Self]:
        try:
            self.start()
            self.wait()
            yield self
        finally:
            self.child.stop()

    def _initialise(self) -> None:
        """Built aside and then renamed, so that an interrupted first start leaves no half-made cluster."""
        draft = self._folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700, parents=True)
        reader, writer = os.pipe()
        os.write(writer, self._password.encode())
        os.close(writer)
        options = self._as_owner(draft)
        if "user" in options:
            os.chown(draft, options["user"], options["group"])
            os.fchown(reader, options["user"], options["group"])
        command = [
            *(str(self._binaries / "initdb"), "-D", self._data_path(draft), f"--username={SUPERUSER}"),
            *(f"--pwfile=/dev/fd/{reader}", "--auth=scram-sha-256", "--encoding=UTF8"),
            *("--locale-provider=builtin", "--builtin-locale=C.UTF-8", "--locale=C", "--set=timezone=UTC"),
        ]
        try:
            Child("initdb", command, self._logs / "initdb.log", options | {"pass_fds": [reader]}).run()
        finally:
            os.close(reader)
        draft.rename(self._folder)

    def add_file(self, name: str, text: str) -> None:
        """Put a file, such as a certificate, where the server can read it."""
        write_private(self._folder / name, text)
        owner = self._folder.stat()
        os.chown(self._folder / name, owner.st_uid, owner.st_gid)

    @staticmethod
    def _data_path(folder: Path) -> str:
        # `nobody` may be unable to walk to the folder, through root's home say. It starts inside it instead, so no
        # parent's permissions have to be loosened.
        return "/proc/self/cwd" if is_root() and sys.platform == "linux" else str(folder)

    @staticmethod
    def _as_owner(folder: Path) -> dict[str, Any]:
        """PostgreSQL refuses to run as root."""
        options: dict[str, Any] = {"cwd": folder, "env": {"PATH": os.defpath, "LC_ALL": "C"}}
        if is_root():
            nobody = pwd.getpwnam("nobody")
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        return options
