"""JSON logs on standard error, one record a line, with secrets struck out."""

import json
import logging
import sys
from collections.abc import Sequence
from typing import Any

import structlog
from structlog.typing import Processor

from gridwire_core.settings import Settings

# httpx logs every URL, signed ones too. The Kafka clients log each failed reconnect, which we report once.
_LIBRARY_LEVELS = {"httpx": logging.WARNING, "httpcore": logging.WARNING, "aiokafka": logging.CRITICAL}
_SHORTEST_SECRET = 6


def redact(text: str, secrets: Sequence[str]) -> str:
    """Very short secrets are left alone, since striking them out of ordinary words would spell them."""
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[secret]").replace(json.dumps(secret)[1:-1], "[secret]")
    return text


def configure_logs(settings: Settings, service: str, level: str | None = None) -> None:
    secrets = settings.secrets()
    threshold = logging.getLevelNamesMapping()[(level or settings.log_level).upper()]

    def render(_logger: Any, _method: str, record: Any) -> str:
        return redact(json.dumps({"service": service, **record}, default=str), secrets)

    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*shared, render],
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=max(threshold, logging.WARNING), force=True)
    for name, floor in _LIBRARY_LEVELS.items():
        logging.getLogger(name).setLevel(max(floor, threshold))
