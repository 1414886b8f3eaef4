"""The kinds of refusal. Each has a status of its own in ``application/refusals.py``."""

from seeno.errors import SeenoError


class NotFoundError(SeenoError):
    """There is no such thing."""


class UnknownCallerError(SeenoError):
    """The token is missing, unknown or revoked."""


class ForbiddenError(SeenoError):
    """The caller is known, and may not do this."""


class ConflictError(SeenoError):
    """The request does not fit the state that things are in."""


class TooLargeError(SeenoError):
    """A message or an upload is over its limit."""


class TooManyError(SeenoError):
    """A limit on rate or number is reached. The same request may work later."""


class StorageError(SeenoError):
    """The database cannot be used just now, so nothing was acknowledged."""
