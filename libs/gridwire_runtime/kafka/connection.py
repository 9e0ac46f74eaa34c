"""How to reach the brokers."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aiokafka.errors import KafkaError
from faststream.kafka.security import parse_security
from faststream.security import BaseSecurity, SASLPlaintext, SASLScram256, SASLScram512

from gridwire_runtime.errors import Outage
from gridwire_runtime.settings import BadSettings, Settings

_MECHANISMS = {"PLAIN": SASLPlaintext, "SCRAM-SHA-256": SASLScram256, "SCRAM-SHA-512": SASLScram512}


def servers(settings: Settings) -> list[str]:
    return [server.strip() for server in settings.required("kafka_bootstrap_servers").split(",")]


def security(settings: Settings) -> BaseSecurity:
    tls = settings.kafka_tls == "enabled"
    try:
        context = ssl.create_default_context(cafile=settings.kafka_ca_file) if tls else None
    except ssl.SSLError as error:
        raise BadSettings("GRIDWIRE_KAFKA_CA_FILE holds no PEM certificate") from error
    if settings.kafka_sasl_mechanism is None:
        return BaseSecurity(context, use_ssl=tls)
    username, password = settings.required("kafka_username"), settings.required("kafka_password")
    signed_in: BaseSecurity = _MECHANISMS[settings.kafka_sasl_mechanism](username, password, context, use_ssl=tls)
    return signed_in


def client_options(settings: Settings) -> dict[str, Any]:
    """The arguments that any aiokafka client needs."""
    return {"bootstrap_servers": servers(settings), "request_timeout_ms": 10_000, **parse_security(security(settings))}


@contextmanager
def kafka_outages(settings: Settings) -> Iterator[None]:
    try:
        yield
    except (KafkaError, OSError) as error:
        cause = type(error).__name__
        raise Outage(
            f"Kafka at {settings.kafka_bootstrap_servers} is unreachable or refused us ({cause}). "
            "Check that it is up, the GRIDWIRE_KAFKA_ settings, and that `gridwire migrate` has made the topics."
        ) from error
