"""A server's address, as people type it and as a client needs it."""

import re
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import urlsplit

from engine.core.errors import GameError
from engine.core.phrases import N_

DEFAULT_PORT = 7654
LOOPBACK = "127.0.0.1"
THIS_MACHINE = ("localhost", LOOPBACK, "::1")
_SECURE = {"ws": False, "http": False, "wss": True, "https": True}


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    secure: bool = False
    path: str = ""
    fingerprint: str | None = None
    """Of the one certificate to accept. Empty takes the first that is seen, and None asks an authority."""

    @classmethod
    def read(cls, typed: str) -> "Address":
        """`host[:port][+fingerprint]`, which means TLS, or a URL. A URL with no port has the web's."""
        text = re.sub(r"^meeple\s+join\s+", "", normalize("NFKC", typed).replace("。", ".").strip())
        text, plus, fingerprint = text.strip("'\"").partition("+")
        if plus and "/" in text.rpartition("://")[2]:  # It is part of a path.
            text, plus, fingerprint = text + plus + fingerprint, "", ""
        if plus and not re.fullmatch(r"[0-9a-fA-F]{32}", fingerprint):
            raise GameError(
                N_("The fingerprint after + has 32 letters and digits. Copy the host's whole line.")
            )
        if text.count(":") > 1 and re.fullmatch(r"[0-9a-fA-F:]+", text):
            text = f"[{text}]"
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            secure = _SECURE[url.scheme] if url.scheme else True
            port = url.port or ((443 if secure else 80) if url.scheme else DEFAULT_PORT)
            plain = not (url.username or url.query or url.fragment or url.port == 0 or (plus and not secure))
            if plain and re.fullmatch(r"[\w.:%-]+", url.hostname or "") and re.fullmatch(r"[!-~]*", url.path):
                str(url.hostname).encode("idna")
                pinned = fingerprint.lower() if plus or not url.scheme else None
                return cls(str(url.hostname), port, secure, url.path.rstrip("/") and url.path, pinned)
        except (ValueError, KeyError):
            pass
        raise GameError(N_("{text:quoted} is not an address. One looks like 192.168.1.20:7654."), text=typed)

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def location(self) -> str:
        """The same for every way of writing one address."""
        return (self._replace(host="localhost") if self.host in THIS_MACHINE else self).place + self.path

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.place}{self.path}"

    def __str__(self) -> str:
        if self.fingerprint is None:
            return self.url
        return f"{self.place}+{self.fingerprint}" if self.fingerprint else self.place + self.path
