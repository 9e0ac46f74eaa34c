"""How to reach the brokers, and why they could not be reached."""

import socket
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient

from gridwire_core.errors import Outage
from gridwire_core.kafka import patches
from gridwire_core.settings import BadSettings, Settings

patches.apply()

REQUEST_TIMEOUT_MS = 10_000


def servers(settings: Settings) -> list[str]:
    return [server.strip() for server in settings.required("kafka_bootstrap_servers").split(",")]


def tls_context(settings: Settings) -> ssl.SSLContext | None:
    if settings.kafka_tls != "enabled":
        return None
    try:
        context = ssl.create_default_context(cafile=settings.kafka_ca_file)
    except ssl.SSLError as error:
        raise BadSettings("GRIDWIRE_KAFKA_CA_FILE holds no PEM certificate") from error
    if settings.kafka_ca_file:
        # From 3.13 Python wants extensions that private authorities, such as Strimzi's, leave out.
        # The chain, the dates and the name are verified all the same.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def client_options(settings: Settings) -> dict[str, Any]:
    """The arguments that any aiokafka client needs."""
    context = tls_context(settings)
    protocol = "SSL" if context else "PLAINTEXT"
    options = {"bootstrap_servers": servers(settings), "request_timeout_ms": REQUEST_TIMEOUT_MS, "ssl_context": context}
    if settings.kafka_sasl_mechanism is None:
        return options | {"security_protocol": protocol}
    return options | {
        "security_protocol": f"SASL_{protocol}",
        "sasl_mechanism": settings.kafka_sasl_mechanism,
        "sasl_plain_username": settings.required("kafka_username"),
        "sasl_plain_password": settings.required("kafka_password"),
    }


@contextmanager
def kafka_outages(settings: Settings) -> Iterator[None]:
    patches.attempts.set({})
    try:
        yield
    except (errors.KafkaError, OSError) as error:
        cause = _cause(error, patches.attempts.get({}), settings)
        raise Outage(f"Kafka at {settings.kafka_bootstrap_servers} cannot be used: {cause}") from error


@asynccontextmanager
async def admin_client(settings: Settings) -> AsyncIterator[AIOKafkaAdminClient]:
    """A new connection, so that its failure has a cause: a client that is running only waits and tries again."""
    admin = AIOKafkaAdminClient(**client_options(settings))
    try:
        with kafka_outages(settings):
            await admin.start()
            yield admin
    finally:
        await admin.close()


async def absent_topics(settings: Settings, names: list[str]) -> list[str]:
    async with admin_client(settings) as admin:
        described = await admin.describe_topics(names)
        for topic in described:
            if topic["error_code"] == errors.TopicAuthorizationFailedError.errno:
                raise errors.TopicAuthorizationFailedError(topic["topic"])
    return sorted(t["topic"] for t in described if t["error_code"] == errors.UnknownTopicOrPartitionError.errno)


def _cause(error: Exception, attempts: patches.Attempts, settings: Settings) -> str:
    match error:
        case errors.UnknownTopicOrPartitionError():
            return "a topic is missing. Run `gridwire migrate`."
        case (
            errors.TopicAuthorizationFailedError()
            | errors.GroupAuthorizationFailedError()
            | errors.ClusterAuthorizationFailedError()
        ):
            return f"its access rules do not allow this ({error})."
    for address, failure in attempts.items():
        if failure is not None:
            return f"{address} {_refusal(failure, settings)}"
    if attempts and isinstance(error, errors.KafkaConnectionError) and settings.kafka_sasl_mechanism is None:
        return "it hung up at the first request, as one that wants SASL does. Check GRIDWIRE_KAFKA_SASL_MECHANISM."
    return f"{str(error) or 'it did not answer in time'}. Check that it is up, and that `gridwire migrate` has run."


def _refusal(failure: Exception, settings: Settings) -> str:
    """What one broker did when it was dialled, and which setting answers that."""
    match failure:
        case ssl.SSLCertVerificationError():
            return (
                f"has a certificate that is not trusted ({failure.verify_message}). "
                "GRIDWIRE_KAFKA_CA_FILE must hold its authority, and the certificate must name this host."
            )
        case ssl.SSLError():
            return f"failed the TLS handshake ({failure.reason}). Check that this listener has TLS."
        case errors.SaslAuthenticationFailed():
            return "refused the SASL sign-in. Check GRIDWIRE_KAFKA_USERNAME and GRIDWIRE_KAFKA_PASSWORD."
        case errors.UnsupportedSaslMechanismError():
            return f"does not offer {settings.kafka_sasl_mechanism}. Check GRIDWIRE_KAFKA_SASL_MECHANISM."
        case errors.IllegalSaslStateError():
            return "takes no SASL sign-in. Unset GRIDWIRE_KAFKA_SASL_MECHANISM, or use another listener."
        case socket.gaierror():
            return "is a name that does not resolve. Check it, and the brokers' advertised.listeners."
        case ConnectionRefusedError():
            return "is unreachable: nothing listens there. Check that it is up, and its advertised.listeners."
        case errors.KafkaConnectionError() | ConnectionError() | TimeoutError():
            deed = "did not answer in time" if isinstance(failure, TimeoutError) else "hung up"
            if settings.kafka_tls == "enabled":
                return f"{deed}. If it is up, it has no TLS (unset GRIDWIRE_KAFKA_TLS) or wants a client certificate."
            return f"{deed}. If it is up, it may want TLS: set GRIDWIRE_KAFKA_TLS=enabled."
    return f"is unreachable ({failure})."
