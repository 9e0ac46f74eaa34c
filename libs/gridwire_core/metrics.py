"""Every metric that Gridwire exposes."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

# Any service that consumes.
RECORDS = Counter("gridwire_records_total", "Records handled or dead-lettered.", ["topic", "outcome"])
RETRIES = Counter("gridwire_retries_total", "Work that met an outage and will be tried again.", ["task"])
CONSUMER_LAG = Gauge("gridwire_consumer_lag_records", "Records that this process has yet to handle.", ["topic"])

# The relay, in the publisher and in health.
OUTBOX_DEPTH = Gauge("gridwire_outbox_depth_events", "Events committed and not yet sent to Kafka.")

# The publisher.
UNITS = Counter("gridwire_units_total", "Units and snapshots, by what became of them.", ["lane", "outcome"])
LIVE_DELAY = Histogram(
    "gridwire_live_delay_seconds",
    "From the making of a snapshot to its commit.",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 5, 15, 60),
)

# The ingest services.
UPSTREAM_FAILURES = Counter("gridwire_upstream_failures_total", "Failed runs and polls.", ["lane", "reason"])

# Health.
LAST_RECEIPT = Gauge("gridwire_last_receipt_timestamp_seconds", "When a lane last got a receipt.", ["lane"])
LAST_SWEEP = Gauge("gridwire_last_sweep_timestamp_seconds", "When the controller last wrote a sweep.")
LANE_ALARM = Gauge("gridwire_lane_alarm", "1 while a lane's alarm is raised.", ["lane"])
GAME_STATES = Gauge("gridwire_games", "Expected games, by public state.", ["state"])
FINDINGS = Gauge("gridwire_findings", "Open findings, by kind.", ["kind"])
TOPIC_DRIFT = Gauge("gridwire_topic_drift_keys", "Keys on which a compacted topic and the database differ.", ["topic"])
TOPIC_PROBLEMS = Gauge("gridwire_topic_problems", "A topic's unsafe settings, or 1 if it is missing.", ["topic"])

# The gateway.
UNAVAILABLE_FINALS = Counter("gridwire_unavailable_finals_total", "Finals served while not available.", ["state"])
FEED_CLIENTS = Gauge("gridwire_feed_clients", "Open change-feed streams.")
GATEWAY_REFUSALS = Counter("gridwire_gateway_refusals_total", "Requests refused at a limit.", ["limit"])

# The notifier.
DELIVERIES = Counter("gridwire_webhook_attempts_total", "Attempts to deliver to a webhook.", ["outcome"])
WEBHOOKS_SWITCHED_OFF = Counter("gridwire_webhooks_switched_off_total", "Webhooks that were given up on.")
