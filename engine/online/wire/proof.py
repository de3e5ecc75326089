"""How a server shows, before any greeting, that it is the one that issued a secret. See docs/protocol.md."""

import hmac
from hashlib import sha256

CHALLENGE, PROOF, REACH = "Meeple-Challenge", "Meeple-Proof", "Meeple-Reach"
HINT_LENGTH = 8
"""So much of a person's id tells the server whom a challenge is about."""


def fingerprint(certificate: bytes) -> str:
    """The first half of the SHA-256 that browsers show for a DER certificate."""
    return sha256(certificate).hexdigest()[:32]


def person_id(secret: str) -> str:
    """What a server knows a player by. It keeps no secret, so its file gives none away."""
    return sha256(secret.encode()).hexdigest()[:32]


def proof(person: str, nonce: str, certificate: str) -> str:
    """It covers the fingerprint of the connection's certificate, so a go-between cannot use it."""
    return hmac.new(person.encode(), f"{nonce} {certificate}".encode(errors="replace"), "sha256").hexdigest()
