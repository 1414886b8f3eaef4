"""Table codes, recovery codes and tokens."""

import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from seeno.text.typed import fold

# Without 0 O, 1 I L, 2 Z, 5 S, 6, 8 B and V, which are mistaken for one another.
ALPHABET = "ACDEFGHJKMNPQRTUWXY3479"
CODE_LENGTH = 5
_RECOVERY_LENGTH = 8
_LONGEST_TYPED = 64
_SEPARATORS = str.maketrans("", "", "-‐‑‒–—―−ー_・")


class Keys(NamedTuple):
    """What opens a seat. Only their digests are stored."""

    token: str
    recovery: str


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """A code as it is stored, or "" for what cannot be one.

    >>> read_code(" ａc-d 34"), read_code("../x")
    ('ACD34', '')
    """
    code = "".join(fold(typed[:_LONGEST_TYPED]).upper().translate(_SEPARATORS).split())
    return code if code.isascii() and code.isalnum() else ""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_keys() -> Keys:
    return _keys(secrets.token_bytes(64))


def repeatable_keys(salt: str, idempotency_key: str, name: str) -> Keys:
    """The same keys for a join that is sent twice, although neither of them is stored."""
    return _keys(hmac.digest(salt.encode(), f"{name}\n{idempotency_key}".encode(), "sha512"))


def _keys(noise: bytes) -> Keys:
    pairs = (int.from_bytes(noise[32 + 2 * i : 34 + 2 * i]) for i in range(_RECOVERY_LENGTH))
    letters = "".join(ALPHABET[pair % len(ALPHABET)] for pair in pairs)
    return Keys(base64.urlsafe_b64encode(noise[:24]).decode(), f"{letters[:4]}-{letters[4:]}")


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:40]


def recovery_digest(salt: str, typed: str) -> str:
    return digest(salt + read_code(typed))
