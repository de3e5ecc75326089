"""What a player remembers of servers: their certificates, and the secrets that they issued."""

from typing import NamedTuple, Protocol

from engine.online.wire.address import Address


class Secret(NamedTuple):
    secret: str
    location: str
    """Where it was last used."""
    issuer: str = ""
    """What TLS proved of the server, if anything: a fingerprint, or a URL that an authority vouched for."""

    @property
    def address(self) -> Address:
        """Its issuer, reached as it last was."""
        if "://" in self.issuer:
            return Address.read(self.issuer)
        clear = Address.read(f"ws://{self.location}")
        return clear._replace(secure=True, fingerprint=self.issuer) if self.issuer else clear


class Keyring(Protocol):
    def fingerprint(self, location: str) -> str:
        """Empty if none is remembered."""

    def secrets(self) -> list[Secret]:
        """The latest first."""

    def keep(self, secret: Secret, fingerprint: str | None) -> None:
        """An empty fingerprint forgets the location's, and None leaves it."""
