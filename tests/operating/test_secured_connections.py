import asyncio
import json
import subprocess
from urllib.parse import urlsplit

import pytest

from gridwire_cli.preparation import prepare
from gridwire_core.errors import Outage
from gridwire_core.kafka.connection import admin_client
from gridwire_core.settings import Settings, load_settings
from gridwire_local.simulator import espn
from gridwire_local.stack import downloads, places
from gridwire_local.stack.kafka import Kafka
from gridwire_local.stack.postgres import Postgres
from gridwire_local.stack.processes import HOST, Child, free_port, port_is_free
from gridwire_local.stack.servers import DATABASE, OWNER, create_database
from gridwire_schemas import topics
from tests.support.live import observe
from tests.support.programs import program
from tests.support.servers import LOGINS, Servers
from tests.support.world import World

_LOGIN_MODULES = "org.apache.kafka.common.security"
NO_SIGN_IN = dict.fromkeys(("kafka_sasl_mechanism", "kafka_username", "kafka_password"))
SIGN_IN = {"kafka_tls": "enabled", "kafka_username": "gridwire", "kafka_password": "a-kafka-password"}


def certificate(folder, name):
    key, pem = folder / f"{name}.key", folder / f"{name}.pem"
    command = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", "-subj", "/CN=test"]
    subprocess.run(
        [*command, "-addext", f"subjectAltName=IP:{HOST}", "-keyout", key, "-out", pem], check=True, capture_output=True
    )
    return key, pem


def secured_kafka(cache, folder, key, pem):
    (folder / "keystore.pem").write_text(key.read_text() + pem.read_text())
    port, controller, clients = free_port(), free_port(), free_port()
    scram = f"{_LOGIN_MODULES}.scram.ScramLoginModule required;"
    extra = {
        "listeners": f"PLAINTEXT://{HOST}:{port},CONTROLLER://{HOST}:{controller},SASL_SSL://{HOST}:{clients}",
        "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL",
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": folder / "keystore.pem",
        "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
        "listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config": scram,
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config": scram,
        "listener.name.sasl_ssl.plain.sasl.jaas.config": (
            f'{_LOGIN_MODULES}.plain.PlainLoginModule required user_gridwire="a-kafka-password";'
        ),
    }
    kafka = Kafka(
        downloads.java_binary(cache, print), downloads.kafka_jars(cache, print), folder, port, controller, extra
    )
    kafka.start(*(f"--add-scram=SCRAM-SHA-{bits}=[name=gridwire,password=a-kafka-password]" for bits in (256, 512)))
    return kafka, f"{HOST}:{clients}"


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    """The settings of a broker that wants SASL over TLS, and of a database that wants TLS."""
    folder, cache = tmp_path_factory.mktemp("secured"), places.cache_dir(load_settings())
    key, pem = certificate(folder, "server")
    kafka, address = secured_kafka(cache, folder, key, pem)
    postgres = Postgres(downloads.postgres_binaries(cache, print), folder, free_port(), "a-password")
    try:
        postgres.start()
        postgres.wait()
        asyncio.run(create_database(postgres.url(), DATABASE, OWNER, "a-password"))
        postgres.child.stop()
        files = {"server.key": key.read_text(), "server.crt": pem.read_text(), "postgresql.auto.conf": "ssl = on\n"}
        for name, text in (files | {"pg_hba.conf": f"hostssl all all {HOST}/32 scram-sha-256\n"}).items():
            postgres.add_file(name, text)
        postgres.start()
        postgres.wait()
        kafka.wait()
        plain = Servers(postgres.url(), address, dict.fromkeys(LOGINS.values(), "a-password")).addresses(DATABASE)
        verified = {
            name: f"{url}?sslmode=verify-full&sslrootcert={pem}" for name, url in plain.items() if "url" in name
        }
        yield plain | verified | SIGN_IN | {"kafka_ca_file": pem, "kafka_sasl_mechanism": "SCRAM-SHA-512"}
    finally:
        postgres.child.stop()
        kafka.child.kill()


async def assert_everything_works(world, league, tables):
    await world.start("publisher", "health", "gateway")
    await world.release(tables)
    await observe(world, espn.summary(league.week(2)[0], 10))

    await world.game_when(league.week(1)[0].game_id, state="available")
    for _ in range(5):
        assert (await world.game(league.week(2)[0].game_id))["basis"] == "live"
        assert max(total["games"] for total in (await world.get("/v1/totals"))["items"]) == 1
    assert len(await world.events(topics.GAMES)) == 6


async def test_everything_works_over_tls_with_sasl_and_a_prefix(secured, upstream, tmp_path, league, tables):
    world = World(secured | {"topic_prefix": "acme.nfl", "topic_partitions": 3}, upstream, tmp_path)
    await prepare(world.settings())
    try:
        await assert_everything_works(world, league, tables)
        alarms = json.loads((await world.command("status", "--json")).stdout)["alarms"]
        assert [alarm.partition(",")[0] for alarm in alarms] == ["4 games are overdue"]
        async with admin_client(world.settings()) as admin:
            assert len((await admin.describe_topics(["acme.nfl.games.v1"]))[0]["partitions"]) == 3
    finally:
        await world.close()


@pytest.mark.parametrize("mechanism", ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"])
async def test_each_mechanism_signs_in_with_the_right_password_alone(secured, mechanism):
    values = secured | {"kafka_sasl_mechanism": mechanism}
    async with admin_client(Settings.of(values)) as admin:
        assert len((await admin.describe_cluster())["brokers"]) == 1

    with pytest.raises(Outage) as refused:
        async with admin_client(Settings.of(values | {"kafka_password": "hunter2"})):
            pass
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kafka_password": "hunter2"}, "refused the SASL sign-in"),
        ({"kafka_ca_file": None}, r"certificate that is not trusted \(self.signed"),
        ({"kafka_ca_file": None, "kafka_tls": "disabled"}, "set GRIDWIRE_KAFKA_TLS=enabled"),
        (NO_SIGN_IN, "wants SASL"),
    ],
)
async def test_each_way_of_being_turned_away_is_named(secured, change, cause):
    with pytest.raises(Outage, match=cause):
        async with admin_client(Settings.of(secured | change)):
            pass


async def test_a_wrong_name_and_a_listener_without_tls_or_sasl_are_named(secured, servers):
    causes = {
        "mismatch": {"kafka_bootstrap_servers": secured["kafka_bootstrap_servers"].replace(HOST, "localhost")},
        "no TLS|has TLS": {"kafka_bootstrap_servers": servers.kafka},
        "takes no SASL": {"kafka_bootstrap_servers": servers.kafka, "kafka_tls": "disabled", "kafka_ca_file": None},
    }
    for cause, change in causes.items():
        with pytest.raises(Outage, match=cause):
            async with admin_client(Settings.of(secured | change)):
                pass


async def test_a_server_that_the_authority_does_not_vouch_for_is_refused(secured, tmp_path):
    _, other = certificate(tmp_path, "other")
    database_url = secured["database_url"].replace(str(secured["kafka_ca_file"]), str(other))

    for change, server in (({"kafka_ca_file": other}, "Kafka"), ({"database_url": database_url}, "PostgreSQL")):
        with pytest.raises(Outage, match=server):
            await prepare(Settings.of(secured | change))


async def test_everything_works_through_pgbouncer_in_transaction_mode(world, servers, league, tables, tmp_path):
    port, direct = free_port(), urlsplit(servers.superuser_url)
    (tmp_path / "users").write_text("".join(f'"{user}" "{servers.passwords[user]}"\n' for user in LOGINS.values()))
    (tmp_path / "pgbouncer.ini").write_text(f"""\
[databases]
* = host={direct.hostname} port={direct.port}
[pgbouncer]
listen_addr = {HOST}
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
""")
    tmp_path.chmod(0o755)
    command = [program("pgbouncer"), *(["--user=nobody"] if places.is_root() else []), "pgbouncer.ini"]
    pooler = Child("PgBouncer", command, tmp_path / "pgbouncer.log", {"cwd": tmp_path})
    pooler.start()
    try:
        pooler.wait_until(lambda: not port_is_free(port))
        pooled = {
            name: url.replace(f":{direct.port}/", f":{port}/")
            for name, url in world.values.items()
            if "database_url" in name
        }
        world.values |= pooled | {"database_pooler": "pgbouncer"}
        assert (await world.command("migrate")).returncode == 0
        await assert_everything_works(world, league, tables)
    finally:
        await world.close()
        pooler.kill()
