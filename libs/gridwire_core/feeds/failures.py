"""The ways in which an upstream lets us down."""

from typing import ClassVar

from gridwire_core.errors import GridwireError
from gridwire_schemas.releases import Failure, Reason


class FeedError(GridwireError):
    reason: ClassVar[Reason]

    def __init__(self, detail: str, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.retry_after = retry_after

    @property
    def failure(self) -> Failure:
        # The detail may quote a file, and PostgreSQL stores no NUL.
        return Failure(reason=self.reason, detail=str(self).replace("\0", "")[:1000])


class Unreachable(FeedError):
    """No answer, or a server error."""

    reason = Reason.UNREACHABLE


class Refused(FeedError):
    reason = Reason.REFUSED


class RateLimited(FeedError):
    reason = Reason.RATE_LIMITED


class NotFound(FeedError):
    reason = Reason.NOT_FOUND


class Corrupt(FeedError):
    """The bytes are not what they claim to be."""

    reason = Reason.CORRUPT


class ChangedLayout(FeedError):
    """The bytes are sound, and lack what we read."""

    reason = Reason.CHANGED_LAYOUT


class TooLarge(FeedError):
    reason = Reason.TOO_LARGE
