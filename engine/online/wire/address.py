"""A server's address, as people type it and as a client needs it."""

import re
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import urlsplit

from engine.core.errors import GameError
from engine.core.phrases import N_

DEFAULT_PORT = 7654
_SECURE = {"ws": False, "http": False, "wss": True, "https": True}


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    secure: bool = False
    path: str = ""

    @classmethod
    def read(cls, typed: str) -> "Address":
        """`host`, `host:port` or a URL. A URL with no port has the web's, as a reverse proxy does."""
        text = re.sub(r"^meeple\s+join\s+", "", normalize("NFKC", typed).replace("。", ".").strip()).strip(
            "'\""
        )
        if text.count(":") > 1 and re.fullmatch(r"[0-9a-fA-F:]+", text):
            text = f"[{text}]"
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            secure = _SECURE[url.scheme] if url.scheme else False
            port = url.port or ((443 if secure else 80) if url.scheme else DEFAULT_PORT)
            plain = not (url.username or url.query or url.fragment or url.port == 0)
            if plain and re.fullmatch(r"[\w.:%-]+", url.hostname or "") and re.fullmatch(r"[!-~]*", url.path):
                str(url.hostname).encode("idna")
                return cls(str(url.hostname), port, secure, url.path.rstrip("/") and url.path)
        except (ValueError, KeyError):
            pass
        raise GameError(N_("{text:quoted} is not an address. One looks like 192.168.1.20:7654."), text=typed)

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.place}{self.path}"

    def __str__(self) -> str:
        return self.url if self.secure or self.path else self.place
