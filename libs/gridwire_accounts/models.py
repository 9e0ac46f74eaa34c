"""Accounts and webhooks, as their owners and the operator see them. Nothing here is stored on a topic."""

from datetime import date
from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, ConfigDict, Field

from gridwire_accounts.addresses import LONGEST_URL
from gridwire_nfl.teams import TEAMS, franchise
from gridwire_schemas.base import Instant, Model
from gridwire_schemas.moments import KINDS

Format = Literal["json", "slack", "discord"]


def _team(typed: str) -> str:
    if (code := franchise(typed.strip().upper())) not in TEAMS:
        raise ValueError(f"there is no team {typed[:20]!r}")
    return code


def _kind(typed: str) -> str:
    if typed not in KINDS:
        raise ValueError(f"there is no kind {typed[:20]!r}. The kinds are {', '.join(KINDS)}")
    return typed


class Filters(Model):
    """A moment must pass each list that is not empty. A retraction goes wherever its moment went."""

    teams: Annotated[list[Annotated[str, AfterValidator(_team)]], Field(max_length=32)] = Field(default_factory=list)
    """These teams' own moments, and those of their games as a whole."""
    opponents: bool = False
    """Their opponents' moments too."""
    player_ids: Annotated[list[Annotated[str, Field(pattern="^(00|99)-[0-9]{7}$")]], Field(max_length=200)] = Field(
        default_factory=list
    )
    """Such as 00-0033077."""
    kinds: Annotated[list[Annotated[str, AfterValidator(_kind)]], Field(max_length=50)] = Field(default_factory=list)


class NewWebhook(Filters):
    # A filter that was misspelt and ignored would send everything.
    model_config = ConfigDict(extra="forbid")

    url: Annotated[str, Field(max_length=LONGEST_URL, repr=False)]
    format: Format | None = None
    """Default: that of Slack or Discord for their own addresses, and otherwise `json`."""


class Delivery(Model):
    moment_id: str
    kind: str
    game_id: str
    state: str
    """`pending`, `delivered`, `refused` by the receiver, or `dropped` when the webhook was switched off."""
    created_at: Instant
    attempts: int
    attempted_at: Instant | None
    outcome: str | None
    """Of the last attempt."""


class Webhook(Model):
    id: UUID
    host: str
    """The rest of its URL is a secret, and is never shown."""
    format: str
    teams: list[str]
    opponents: bool
    player_ids: list[str]
    kinds: list[str]
    created_at: Instant
    failing_since: Instant | None
    switched_off: str | None
    """Why. A test switches it on again."""
    pending: int
    deliveries: list[Delivery]
    """The newest first."""


class CreatedWebhook(Webhook):
    secret: str
    """For verifying signatures. It is shown only now."""


class Limits(Model):
    requests_per_minute: int
    streams: int
    webhooks: int


class Usage(Model):
    day: date
    """In UTC."""
    requests: int
    refused: int


class Account(Model):
    id: UUID
    email: str
    created_at: Instant
    key_made_at: Instant | None
    """Null once the key is revoked."""
    disabled_by: str | None
    limits: Limits
    usage: list[Usage]
    signed_in_until: list[Instant]
    """For each browser that is signed in."""
    deletion_asked_at: Instant | None


class WholeAccount(Account):
    """All that is kept about an account, but for its secrets."""

    webhooks: list[Webhook]
