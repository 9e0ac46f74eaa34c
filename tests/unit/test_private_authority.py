import asyncio
import ssl
import subprocess

import pytest

from gridwire_core.kafka.connection import client_options
from gridwire_core.settings import Settings
from gridwire_local.stack.processes import HOST
from tests.support.programs import program


@pytest.fixture
def folder(tmp_path):
    """An authority with no key-usage extension, as Strimzi makes, and a broker's certificate from it."""
    (tmp_path / "empty.cnf").touch()
    new = [program("openssl"), "req", "-x509", "-config", "empty.cnf", "-newkey", "rsa:2048", "-nodes", "-days", "2"]
    for options in (
        "-subj /CN=authority -addext basicConstraints=critical,CA:TRUE -keyout ca.key -out ca.pem",
        f"-subj /CN=broker -addext subjectAltName=IP:{HOST} -CA ca.pem -CAkey ca.key -keyout own.key -out own.pem",
    ):
        subprocess.run([*new, *options.split()], cwd=tmp_path, check=True, capture_output=True)
    return tmp_path


async def test_an_authority_without_key_usage_is_trusted_and_names_are_still_checked(folder, monkeypatch):
    def as_from_python_3_13(default=ssl.create_default_context, **options):
        context = default(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(folder / "own.pem", folder / "own.key")
    values = {"kafka_bootstrap_servers": f"{HOST}:1", "kafka_tls": "enabled", "kafka_ca_file": folder / "ca.pem"}
    ours = client_options(Settings.of(values))["ssl_context"]

    async with await asyncio.start_server(lambda _, writer: writer.close(), HOST, 0, ssl=serving) as server:

        async def connect(context, name):
            port = server.sockets[0].getsockname()[1]
            (await asyncio.open_connection(HOST, port, ssl=context, server_hostname=name))[1].close()

        await connect(ours, HOST)
        with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
            await connect(ours, "another.example")
        with pytest.raises(ssl.SSLCertVerificationError, match=r"key usage|Key Identifier"):
            await connect(ssl.create_default_context(cafile=folder / "ca.pem"), HOST)
