"""What a caller asked for and cannot have. No message holds an address or a URL, since messages can be logged."""

from gridwire_core.errors import GridwireError


class Refused(GridwireError):
    """What was given is not acceptable."""


class AddressRefused(Refused):
    """It is not public."""


class NotFound(GridwireError):
    """It does not exist, or is another's."""


class AtLimit(GridwireError):
    """The account has as many as it may."""


class TooSoon(GridwireError):
    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class NoMailServer(GridwireError):
    pass


class MailFailed(GridwireError):
    pass
