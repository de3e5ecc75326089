"""The page's scripts, styles, pictures and sounds, each compressed once."""

import gzip
import io
import wave
from functools import cache, lru_cache
from hashlib import blake2s
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from tui.play.plugin import load_game_plugins
from tui.sound.synth import EFFECTS, RATE, samples
from tui.web.markup import ART, theme_css

_STATIC = Path(__file__).parent / "static"


class Asset(NamedTuple):
    body: bytes
    packed: bytes
    kind: str
    tag: str

    @classmethod
    def of(cls, body: bytes, kind: str) -> "Asset":
        return cls(body, gzip.compress(body), kind, f'W/"{blake2s(body, digest_size=8).hexdigest()}"')

    def answer(self, request: web.Request, caching: str = "private, no-cache") -> web.Response:
        """Unless told otherwise a browser asks again each time, so that it never runs an old script."""
        headers = {"ETag": self.tag, "Cache-Control": caching, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self.tag:
            return web.Response(status=304, headers=headers)
        if packed := "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        charset = "utf-8" if self.kind.startswith("text/") else None
        body = self.packed if packed else self.body
        return web.Response(body=body, content_type=self.kind, charset=charset, headers=headers)


@cache
def static(name: str) -> Asset:
    """A name is only ever compared with those that exist, never made into a path."""
    scripts = {path.name: path for path in _STATIC.glob("*.js")}
    sounds = {f"sound/{effect}.wav": effect for effect in EFFECTS}
    if name == "all.css":
        return Asset.of(_styles().encode(), "text/css")
    if name in scripts:
        return Asset.of(scripts[name].read_bytes(), "text/javascript")
    if name in sounds:
        return Asset.of(_wav(sounds[name]), "audio/wav")
    raise web.HTTPNotFound


@lru_cache(maxsize=2048)
def art(name: str) -> Asset:
    if name not in ART:
        raise web.HTTPNotFound
    return Asset.of(ART[name].encode(), "image/svg+xml")


def _styles() -> str:
    own = sorted(_STATIC.glob("*.css"), key=lambda path: (path.stem != "page", path.stem))
    boards = [plugin.web_style for plugin in load_game_plugins() if plugin.web_style]
    return "\n".join([theme_css(), *(path.read_text("utf-8") for path in [*own, *boards])])


def _wav(effect: str) -> bytes:
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(samples(effect, 100).tobytes())
    return file.getvalue()
