"""Every failure that a user can act on. A message names the place, the cause and the fix."""


class KilnError(Exception):
    exit_code: int


class CheckFailed(KilnError):
    """An image, lock or signature is not what it should be."""

    exit_code = 1


class BadInput(KilnError):
    """An argument or a file that the user wrote cannot be used."""

    exit_code = 2


class InfrastructureFailed(KilnError):
    """The engine, the network or the disk failed."""

    exit_code = 3


class PublishRefused(KilnError):
    """An image has not passed, so it may not be published."""

    exit_code = 4
