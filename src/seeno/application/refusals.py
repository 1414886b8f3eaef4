"""A refusal as the pages get it, from a server or from the pocket site's worker."""

from collections.abc import Mapping

from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.tables import errors
from seeno.text import Language

_STATUS: Mapping[type, int] = {
    errors.UnknownCallerError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.TooManyError: 429,
    errors.StorageError: 503,
}


def status_of(error: SeenoError) -> int:
    return next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 400)


def describe(error: SeenoError, language: Language) -> Json:
    # Half of a surrogate pair in someone's input could not be encoded.
    message = error.explain(language).encode(errors="replace").decode()
    return {"error": error.code, "message": message}
