"""A single Apache Kafka node on loopback."""

import os
import socket
import struct
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from gridwire_local.stack.places import write_private
from gridwire_local.stack.processes import HOST, Child

_CLUSTER_ID = "Z3JpZHdpcmUtbG9jYWwtMQ"
_JAVA_OPTIONS = (
    "-Xmx512m",
    # A small young generation and huge pages, because touching fresh memory is much of a short-lived broker's work.
    *("-Xms128m", "-Xmn32m", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"),
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    # That compiler has no fast CRC-32C on x86, and the interpreter has. Every record that comes in is checked with it.
    *("-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,java.util.zip.CRC32C::*"),
    # The codec's native library is unpacked where it may run, since /tmp can be mounted noexec.
    "-DZstdTempFolder=.",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    "-Dorg.slf4j.simpleLogger.showDateTime=true",
)
_ONE_SMALL_NODE = {
    "process.roles": "broker,controller",
    "node.id": "1",
    "controller.listener.names": "CONTROLLER",
    "log.dirs": "data",
    "auto.create.topics.enable": "false",
    "offsets.topic.num.partitions": "1",
    "offsets.topic.replication.factor": "1",
    "transaction.state.log.replication.factor": "1",
    "transaction.state.log.min.isr": "1",
    "share.coordinator.state.topic.replication.factor": "1",
    "share.coordinator.state.topic.min.isr": "1",
    "group.initial.rebalance.delay.ms": "0",
    "group.coordinator.append.linger.ms": "0",
    "log.cleaner.dedupe.buffer.size": "8388608",
    "log.roll.hours": "24",
    # After an unclean stop the node waits this long for its own old session to expire.
    "broker.session.timeout.ms": "3000",
    "broker.heartbeat.interval.ms": "500",
}
# An ApiVersions request, version 0: key 18, correlation id 1, no client id.
_API_VERSIONS = struct.pack(">ihhih", 10, 18, 0, 1, -1)


def archive_of(java: Path, jars: Path) -> Path:
    """Where its class archive is kept. One serves only the build of Java that made it."""
    build = f"{java.resolve()} {java.stat().st_mtime_ns}"
    return jars.with_name(f"classes-{zlib.crc32(os.fsencode(build)):08x}") / "kafka.jsa"


class Kafka:
    def __init__(
        self,
        java: Path,
        jars: Path,
        state: Path,
        port: int,
        controller_port: int,
        extra: Mapping[str, str] = {},
        java_options: Sequence[str] = (),
    ) -> None:
        self.address = f"{HOST}:{port}"
        self._port = port
        self._folder = state / "kafka"
        self._logs = state / "logs"
        archive = archive_of(java, jars)
        # Java would not otherwise notice one that a power cut has damaged.
        shared = [f"-XX:SharedArchiveFile={archive}", "-XX:+VerifySharedSpaces"] if archive.exists() else []
        # Java is started directly, since Kafka's scripts open an unauthenticated JMX port.
        self.java = [str(java), *_JAVA_OPTIONS, *shared, "-cp", str(jars / "*")]
        self._file = self._folder / "server.properties"
        self._properties = {
            **_ONE_SMALL_NODE,
            # Static voters, unlike `--standalone`, let the ports differ from one start to the next.
            "controller.quorum.voters": f"1@{HOST}:{controller_port}",
            "listeners": f"PLAINTEXT://{self.address},CONTROLLER://{HOST}:{controller_port}",
            **extra,
        }
        command = [*self.java, *java_options, "kafka.Kafka", str(self._file)]
        self.child = Child("Kafka", command, self._logs / "kafka.log", {"cwd": self._folder})

    def start(self, *format_options: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        write_private(self._file, "".join(f"{name}={value}\n" for name, value in self._properties.items()))
        if not (self._folder / "data/meta.properties").exists():
            tool = ["kafka.tools.StorageTool", "format", f"--cluster-id={_CLUSTER_ID}", "--config", str(self._file)]
            command = [*self.java, *tool, *format_options]
            Child("Formatting Kafka's storage", command, self._logs / "kafka-format.log", {"cwd": self._folder}).run()
        self.child.start()

    def wait(self) -> None:
        self.child.wait_until(self._answers)

    def _answers(self) -> bool:
        try:
            with socket.create_connection((HOST, self._port), timeout=2) as connection:
                connection.sendall(_API_VERSIONS)
                return bool(connection.recv(4))
        except OSError:
            return False
