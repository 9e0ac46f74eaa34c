"""Every setting, read from `GRIDWIRE_…` variables. The reference in the docs is generated from this class."""

from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import unquote, urlsplit

from cronsim import CronSimError
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from gridwire_core.clock import next_occurrence, parse_seasons, utc_now
from gridwire_core.errors import GridwireError
from gridwire_schemas.base import TABLE_LANES

PREFIX = "GRIDWIRE_"
CONTROLLER_IDENTITY = "health-controller"


class BadSettings(GridwireError):
    """Names the variable, and never repeats its value."""


def _url(*schemes: str) -> AfterValidator:
    def check(value: str | SecretStr) -> str | SecretStr:
        try:
            url = urlsplit(value.get_secret_value() if isinstance(value, SecretStr) else value)
            sound = url.scheme in schemes and url.port != 0 and bool(url.hostname or "host=" in url.query)
        except ValueError:
            sound = False
        if not sound:
            raise ValueError(f"must be a {schemes[0]}:// URL, with any special characters percent-encoded")
        return value

    return AfterValidator(check)


def _cron(text: str) -> str:
    try:
        next_occurrence(text, utc_now())
    except (CronSimError, StopIteration) as error:
        raise ValueError("must be a cron expression that fires, such as '30 10 * * *'") from error
    return text


def _seasons(text: str) -> str:
    parse_seasons(text)
    return text


def _table_lanes(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if names in (["all"], ["none"]):
        return list(TABLE_LANES) if names == ["all"] else []
    if not set(names) <= set(TABLE_LANES):
        raise ValueError(f"must be all, none, or some of {', '.join(TABLE_LANES)}")
    return names


def _tables(text: str) -> str:
    """Without spaces, so that `stack.env` can hold it."""
    return ",".join(_table_lanes(text)) or "none"


def _servers(text: str) -> str:
    for server in text.split(","):
        host, _, port = server.strip().rpartition(":")
        if not host or "/" in host or "@" in host or not port.isdecimal():
            raise ValueError("must be host:port, or several separated by commas")
    return text


def parse_networks(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(name, strict=False) for name in text.replace(",", " ").split()]
    except ValueError:
        raise ValueError("must be networks such as 10.0.0.0/8, separated by commas") from None


def _networks(text: str) -> str:
    return ",".join(map(str, parse_networks(text)))


def _path(value: object) -> object:
    """A `file:` URL is how `stack.env` writes a path, since a shell reads that whatever the path holds."""
    return unquote(value.removeprefix("file://")) if isinstance(value, str) and value.startswith("file:///") else value


Switch = Literal["enabled", "disabled"]
Seconds = Annotated[float, Field(gt=0, le=1e10)]
Port = Annotated[int, Field(ge=1, le=65535)]
Cron = Annotated[str, AfterValidator(_cron)]
HttpUrl = Annotated[str, _url("https", "http")]
SecretHttpUrl = Annotated[SecretStr, _url("https", "http")]
DatabaseUrl = Annotated[SecretStr, _url("postgresql", "postgres")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, use_attribute_docstrings=True, hide_input_in_errors=True
    )

    database_url: DatabaseUrl | None = None
    """The database's owner, for `migrate` and the operator's commands. Add `?sslmode=verify-full` for TLS."""
    publisher_database_url: DatabaseUrl | None = None
    """The publisher's own login. Falls back to `DATABASE_URL`."""
    health_database_url: DatabaseUrl | None = None
    """The health service's own login. Falls back to `DATABASE_URL`."""
    reader_database_url: DatabaseUrl | None = None
    """The read-only, fenced login that the gateway uses. SQL readers may share it."""
    accounts_database_url: DatabaseUrl | None = None
    """The login for accounts and webhooks, which the gateway and the notifier share. It can touch nothing else."""
    sql_reader_database_url: DatabaseUrl | None = None
    """A read-only, fenced login for SQL readers alone, which `migrate` creates."""
    sql_reader_timeout_seconds: float | None = Field(default=None, gt=0, le=2_000_000)
    """The statement timeout that `migrate` gives the SQL readers' login. Unset, `migrate` lifts it."""
    sql_reader_connections: int | None = Field(default=None, ge=1, le=100_000)
    """The connection limit that `migrate` gives the SQL readers' login. Unset, `migrate` lifts it."""
    database_passwords: Literal["hashed", "plain"] = "hashed"
    """How `migrate` sends a new login's password. `plain`, for hosts such as Neon, can reach a statement log."""
    database_pooler: Literal["none", "pgbouncer"] = "none"
    """`pgbouncer` stops statements being cached on connections, as transaction pooling requires."""

    kafka_bootstrap_servers: Annotated[str, AfterValidator(_servers)] | None = None
    """Brokers, as `host:port` separated by commas."""
    kafka_tls: Switch = "disabled"
    """Connect to the brokers over TLS, verifying their certificates and names."""
    kafka_ca_file: Path | None = None
    """A PEM file of the authorities to trust in place of the system's."""
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] | None = None
    """How to sign in to the brokers."""
    kafka_username: str | None = None
    """The SASL user."""
    kafka_password: SecretStr | None = None
    """The SASL password."""
    topic_prefix: str = Field(default="gridwire", pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$")
    """The first part of every topic and consumer group name."""
    topic_partitions: int = Field(default=4, ge=1, le=1000)
    """Partitions of each topic that `migrate` creates."""
    topic_replication_factor: int = Field(default=1, ge=1, le=9)
    """Replicas of each topic that `migrate` creates. From 3 up, writes need two of them."""
    dead_letter_limit: int = Field(default=50, ge=0)
    """Records that one consumer may dead-letter in an hour. At the limit it stops and waits."""

    games_lane: Switch = "disabled"
    """Runs the games lane on its schedule. Health reads it too."""
    injuries_lane: Switch = "disabled"
    """Runs the injuries lane on its schedule. Health reads it too."""
    live_lane: Switch = "disabled"
    """Runs the live lane. Health reads it too."""
    tables: Annotated[str, AfterValidator(_tables)] = "none"
    """The lanes that `ingest_tables` runs: `all`, `none`, or some, such as `rosters,snap_counts`. Health reads it."""
    seasons: Annotated[str, AfterValidator(_seasons)] | None = None
    """Such as `2025` or `2019,2022-2025`. Unset means the current season, which rolls over on 1 June."""
    plays: Switch = "enabled"
    """Collects plays and drives."""
    play_columns: Literal["all", "core"] = "all"
    """`core` leaves `nfl.pbp` out, and keeps only the columns of `nfl.plays`."""
    games_schedule: Cron = "30 10 * * *"
    """When the games lane makes its full run, in UTC."""
    injuries_schedule: Cron = "0 12 * * *"
    """When the injuries lane makes its full run, in UTC."""
    tables_schedule: Cron = "0 13 * * *"
    """When each table lane makes its full run, in UTC."""
    release_check_seconds: Seconds = 900
    """How often the games and injuries lanes look for a new release between full runs."""
    tables_check_seconds: Seconds = 3600
    """How often each table lane does."""
    run_timeout_seconds: Seconds = 900
    """How long a run may stay open, with nothing left to consume, before it fails."""
    nflverse_api_url: HttpUrl = "https://api.github.com/repos/nflverse/nflverse-data"
    """The repository whose releases hold nflverse's files."""
    nflverse_folder: Annotated[Path, BeforeValidator(_path)] | None = None
    """A folder of nflverse files to read in place of GitHub. It is undated, so it only adds what is missing."""
    github_token: SecretStr | None = None
    """Lifts GitHub's limit of 60 requests an hour. Sent to the API's host alone."""
    espn_url: HttpUrl = "https://site.api.espn.com/apis/site/v2/sports/football/nfl"
    """The base of ESPN's site API."""
    contact_url: HttpUrl = "https://github.com/topics/gridwire"
    """Goes into the User-Agent. Set it to a page where an upstream can reach you."""
    live_poll_seconds: Seconds = 15
    """How often ESPN is polled while a game is under way or about to start."""
    live_idle_seconds: Seconds = 600
    """How often ESPN is polled when no game is near."""
    odds_decoder: Literal["display", "structured"] = "display"
    """`structured` promotes the pilot's candidate, and ends the pilot."""

    service_identity: str | None = None
    """Who this process is. The controller writes only as `health-controller`."""
    health_controller_write: Switch = "disabled"
    """Lets the controller write. Without it every sweep is a dry run."""
    health_sweep_seconds: Seconds = 60
    """The longest time between sweeps. `available` lapses after three of these, and 10 seconds, without one."""
    health_window_days: int = Field(default=14, ge=0, le=100_000)
    """Games this recent have their rows probed in every sweep."""
    health_audit_games: int = Field(default=300, ge=1)
    """How many older games each sweep probes, in rotation."""
    health_overdue_seconds: Seconds = 36 * 3600
    """How long after kickoff a game without its official result becomes `incomplete`."""
    health_stuck_seconds: Seconds = 8 * 3600
    """How long after kickoff a game that is still live becomes a finding."""
    health_grace_seconds: Seconds = 1800
    """How late a lane's receipt may be before it is an alarm."""
    health_repairs: Switch = "disabled"
    """Lets the controller ask lanes for repairs."""
    alarm_webhook_url: SecretHttpUrl | None = None
    """Receives each alarm, its clearing, and word of a webhook that is switched off, as a Slack-compatible POST."""
    heartbeat_url: SecretHttpUrl | None = None
    """Receives a GET after each written sweep, for a dead man's switch."""

    gateway_host: str = "127.0.0.1"
    """The address that the gateway listens on."""
    gateway_port: Port = 8000
    """The gateway's public port."""
    gateway_url: HttpUrl | None = None
    """Where the gateway can be reached, for `status` to print."""
    gateway_max_streams: int = Field(default=4000, ge=1)
    """Change-feed streams that one gateway holds open. More get a 503."""
    gateway_max_waiting: int = Field(default=200, ge=1)
    """Requests, other than game polls and streams, that may wait for their turn at one gateway. More get a 503."""
    cors_origins: str = ""
    """Origins that may call the API from a browser, separated by commas, or `*`."""

    access: Literal["open", "keys"] = "open"
    """With `keys`, the API needs `Authorization: Bearer`, and pages a sign-in."""
    account_requests_per_minute: int = Field(default=600, ge=1)
    """An account's rate limit at each gateway, unless it has its own. A minute's worth may come at once."""
    account_streams: int = Field(default=10, ge=0)
    """An account's open change-feed streams at each gateway, unless it has its own limit."""
    account_webhooks: int = Field(default=10, ge=0)
    """An account's webhooks, unless it has its own limit."""
    smtp_url: Annotated[SecretStr, _url("smtp", "smtps")] | None = None
    """For deletion codes and notices: `smtps://user:password@host`, or `smtp://`, which needs STARTTLS to sign in."""
    mail_from: str = Field(default="gridwire@localhost", pattern=r"^[^\s@<>,;]+@[^\s@<>,;]+$")
    """The address that mail comes from."""
    webhook_allowed_networks: Annotated[str, AfterValidator(_networks)] = ""
    """Networks that are not public, and in which the operator's own webhooks may lie, such as `127.0.0.0/8,::1`."""
    webhook_timeout_seconds: float = Field(default=10, gt=0, le=120)
    """How long a receiver has to answer."""
    webhook_give_up_seconds: Seconds = 24 * 3600
    """How long a webhook may fail without a success before it is switched off."""

    ops_host: str = "127.0.0.1"
    """The address that probes and metrics listen on."""
    ops_port: Port | None = None
    """Serves `/livez`, `/readyz` and `/metrics`. Unset, only `up` serves them, on a port that it prints."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least severe level to log."""
    retention_days: int = Field(default=14, ge=1, le=100_000)
    """How long sent events, the change feed, receipts, deliveries and unused observations are kept in the database."""
    simulated: bool = False
    """Labels games and pages as simulated. The demo and replays set it."""
    data_dir: Path | None = None
    """Where `up` keeps its default state, and notes the stacks that are running."""
    cache_dir: Path | None = None
    """Where `up` keeps the servers that it downloads."""

    @model_validator(mode="after")
    def _agree(self) -> Self:
        credentials = (self.kafka_sasl_mechanism, self.kafka_username, self.kafka_password)
        if any(credentials) and not all(credentials):
            raise ValueError(
                f"set all of {PREFIX}KAFKA_SASL_MECHANISM, {PREFIX}KAFKA_USERNAME and {PREFIX}KAFKA_PASSWORD"
            )
        if self.kafka_ca_file and self.kafka_tls != "enabled":
            raise ValueError(f"{PREFIX}KAFKA_CA_FILE needs {PREFIX}KAFKA_TLS=enabled")
        if self.kafka_ca_file and not self.kafka_ca_file.is_file():
            raise ValueError(f"{PREFIX}KAFKA_CA_FILE is not a file")
        if self.ops_port == self.gateway_port:
            raise ValueError(f"{PREFIX}OPS_PORT must not be the public {PREFIX}GATEWAY_PORT")
        return self

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """These values and the defaults, whatever the environment holds."""
        return cls(**{name: field.default for name, field in cls.model_fields.items()} | dict(values))

    def as_given(self) -> dict[str, Any]:
        """The settings that were set, secrets included, to hand to a child process."""
        values = {name: getattr(self, name) for name in self.model_fields_set}
        return {name: v.get_secret_value() if isinstance(v, SecretStr) else v for name, v in values.items()}

    def required(self, *names: str) -> str:
        """The first of these settings that is set."""
        for name in names:
            if value := getattr(self, name):
                return value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        raise BadSettings(f"{PREFIX}{names[-1].upper()} is not set. Set it, or start a local stack with `gridwire up`.")

    def seasons_or(self, current: int) -> list[int]:
        return parse_seasons(self.seasons) if self.seasons else [current]

    def lane_enabled(self, lane: str) -> bool:
        if lane in TABLE_LANES:
            return lane in _table_lanes(self.tables)
        switch: Switch = getattr(self, f"{lane}_lane")
        return switch == "enabled"

    def lane_schedule(self, lane: str) -> str:
        return self.tables_schedule if lane in TABLE_LANES else str(getattr(self, f"{lane}_schedule"))

    def lane_check_seconds(self, lane: str) -> float:
        return self.tables_check_seconds if lane in TABLE_LANES else self.release_check_seconds

    def secrets(self) -> list[str]:
        """Every text that must never be shown, longest first."""
        whole = [value.get_secret_value() for value in vars(self).values() if isinstance(value, SecretStr)]
        passwords = [urlsplit(text).password for text in whole if text.startswith(("postgres", "smtp"))]
        return sorted(filter(None, whole + passwords), key=len, reverse=True)


def load_settings(**overrides: Any) -> Settings:
    """Read the environment. Overrides win over it."""
    try:
        return Settings(**overrides)
    except ValidationError as error:
        problems = [
            (f"{PREFIX}{str(problem['loc'][0]).upper()}: " if problem["loc"] else "")
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        ]
        raise BadSettings("; ".join(problems)) from None
