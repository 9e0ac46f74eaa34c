"""Kafka's classes, parsed once and kept beside its jars, which halves the time that it takes to start."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwire_local.stack.downloads import Say, once
from gridwire_local.stack.kafka import Kafka, archive_of
from gridwire_local.stack.places import StackError
from gridwire_local.stack.processes import Child, free_port


def make_class_archive(java: Path, jars: Path, say: Say) -> None:
    """Kafka runs without one too, so a Java that cannot make it, or a cache that cannot be written, stops nothing."""
    archive = archive_of(java, jars)

    def make() -> None:
        say("Preparing Kafka to start faster, once")
        with suppress(StackError), TemporaryDirectory(dir=archive.parent) as name:
            scratch, classes = Path(name), Path(name, "classes")
            listing = [f"-XX:DumpLoadedClassList={classes}"]
            kafka = Kafka(java, jars, scratch, free_port(), free_port(), java_options=listing)
            try:
                kafka.start()
                kafka.wait()
            finally:
                kafka.child.stop()
            draft = scratch / archive.name
            dumping = ["-Xshare:dump", f"-XX:SharedClassListFile={classes}", f"-XX:SharedArchiveFile={draft}"]
            Child("Java", [*kafka.java, *dumping], archive.with_suffix(".log"), {"cwd": scratch}).run()
            draft.replace(archive)

    with suppress(OSError):
        once(archive.parent, make)
