"""Fetching the servers, once: PostgreSQL from conda-forge, and Kafka's own jars through Maven."""

import fcntl
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwire_local.stack.places import StackError
from gridwire_local.stack.processes import Child, parent_death_hook
from gridwire_local.stack.proxies import maven_proxy_options

POSTGRES_MAJOR = 18
KAFKA_VERSION = "4.4.0"
OLDEST_JAVA = 17

Say = Callable[[str], None]


def postgres_binaries(cache: Path, say: Say) -> Path:
    """Never the system's, since a data directory is tied to its major version."""
    what = f"PostgreSQL {POSTGRES_MAJOR} (about 40 MB)"
    return conda_programs(cache / f"postgresql-{POSTGRES_MAJOR}", what, say, f"postgresql {POSTGRES_MAJOR}.*") / "bin"


def conda_programs(prefix: Path, what: str, say: Say, *specs: str) -> Path:
    _downloaded(prefix, what, say, lambda: _conda_install(prefix, *specs))
    return prefix


def java_binary(cache: Path, say: Say) -> Path:
    """The one on PATH is preferred, since it carries the user's certificates."""
    found = shutil.which("java")
    return Path(found) if found and _java_version(found) >= OLDEST_JAVA else _toolchain(cache, say) / "bin/java"


def kafka_jars(cache: Path, say: Say) -> Path:
    target = cache / f"kafka-{KAFKA_VERSION}"

    def fetch() -> None:
        environment, maven = dict(os.environ), shutil.which("mvn")
        if maven is None or java_binary(cache, say).is_relative_to(cache):
            toolchain = _toolchain(cache, say)
            environment["JAVA_HOME"], maven = str(toolchain / "lib/jvm"), maven or str(toolchain / "bin/mvn")
        command = [
            *(maven, "--batch-mode", "--quiet", "--strict-checksums", "--update-snapshots"),
            *("--file", str(shutil.copy(Path(__file__).with_name("kafka-pom.xml"), target))),
            *(f"-Dkafka.version={KAFKA_VERSION}", "dependency:copy-dependencies"),
        ]
        with TemporaryDirectory(prefix="gridwire-") as scratch:
            for_maven, for_java = maven_proxy_options(Path(scratch))
            environment["MAVEN_OPTS"] = " ".join([*for_java, environment.get("MAVEN_OPTS", "")])
            Child("Maven", [*command, *for_maven], target / "maven.log", {"env": environment}).run()

    _downloaded(target, f"Apache Kafka {KAFKA_VERSION} (about 45 MB)", say, fetch)
    return target / "libs"


def _toolchain(cache: Path, say: Say) -> Path:
    return conda_programs(cache / "java-21", "Java 21 and Maven (about 250 MB)", say, "openjdk 21.*", "maven")


def _java_version(java: str) -> int:
    answer = subprocess.run([java, "-version"], capture_output=True, text=True)
    found = re.search(r'version "(\d+)', answer.stderr)
    return int(found[1]) if found else 0


def _downloaded(target: Path, what: str, say: Say, fetch: Callable[[], None]) -> None:
    def download() -> None:
        say(f"Downloading {what}, once")
        fetch()

    try:
        once(target, download)
    except (StackError, OSError) as error:
        raise StackError(f"Could not download {what}. Check the network, then try again.\n{error}") from error


def once(target: Path, fill: Callable[[], None]) -> None:
    """A folder counts only with its marker, so one that was interrupted is filled again."""
    marker = target / ".complete"
    if marker.exists():
        return
    # Root's servers run as another user, who must be able to read them.
    umask = os.umask(0o022)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.with_name(target.name + ".lock").open("a") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            if not marker.exists():
                shutil.rmtree(target, ignore_errors=True)
                target.mkdir()
                fill()
                marker.touch()
    finally:
        os.umask(umask)


def _conda_install(prefix: Path, *specs: str) -> None:
    # Not a Child, whose log would swallow the progress bars.
    done = subprocess.run(
        [sys.executable, "-P", "-m", "gridwire_local.stack.conda", prefix, *specs],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=parent_death_hook(signal.SIGKILL),
    )
    if done.returncode:
        raise StackError(done.stdout.strip())
