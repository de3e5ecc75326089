"""Looks messages up in the gettext catalogues of the user's language."""

import gettext
import io
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from engine.core.phrases import N_
from tui.prefs.folders import cache_folder
from tui.prefs.settings import settings
from tui.prefs.viewer import per_viewer, viewer

__all__ = ["LANGUAGES", "N_", "Nn_", "_", "language", "ngettext", "pgettext"]

LANGUAGES = ("en", "ja")
CATALOGUES = Path(__file__).parents[1] / "locale"
_folders = [CATALOGUES]


def locale_language(environ: Mapping[str, str] = os.environ) -> str:
    names = (environ.get(key) for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, names), None)
    if wanted is None and os.name == "nt":
        import locale

        wanted = locale.getlocale()[0]
    codes = [name[:2].lower() for name in (wanted or "").split(":")]
    return next((code for code in codes if code in LANGUAGES), "en")


@per_viewer
def language() -> str:
    return (viewer().locale or locale_language()) if settings.language == "auto" else settings.language


def _compile(sources: list[Path], code: str) -> bytes:
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    merged = Catalog(locale=code, fuzzy=False)
    for source in sources:
        for message in read_po(io.StringIO(source.read_text("utf-8-sig")), locale=code):
            if message.id:
                merged.add(message.id, message.string, context=message.context)
    compiled = io.BytesIO()
    write_mo(compiled, merged)
    return compiled.getvalue()


@lru_cache(maxsize=len(LANGUAGES))
def catalogue(code: str) -> gettext.NullTranslations:
    """The language's `.po` files as one catalogue. Compiling is slow, so the result is cached on disk."""
    sources = [source for folder in _folders for source in sorted((folder / code).glob("*.po"))]
    if not sources:
        return gettext.NullTranslations()
    stamp = zlib.crc32(b"".join(source.read_bytes() for source in sources))
    cached = cache_folder() / f"{code}-{stamp:08x}.mo"
    with suppress(OSError):
        data = cached.read_bytes()
        if data[-4:] == zlib.crc32(data[:-4]).to_bytes(4):
            return gettext.GNUTranslations(io.BytesIO(data))
    data = _compile(sources, code)
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        for stale in cached.parent.glob(f"{code}-*.mo"):
            stale.unlink()
        cached.write_bytes(data + zlib.crc32(data).to_bytes(4))
    return gettext.GNUTranslations(io.BytesIO(data))


def add_catalogues(folder: Path) -> None:
    """A plug-in's translations. Where Meeple has one too, Meeple's is used."""
    _folders.append(folder)
    catalogue.cache_clear()


def _(message: str) -> str:
    # The empty message would look up the catalogue's header.
    return message and catalogue(language()).gettext(message)


def Nn_(singular: str, plural: str) -> tuple[str, str]:
    """Mark a message with a plural for the catalogues without translating it yet."""
    return singular, plural


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short English word that needs different translations in different places."""
    return catalogue(language()).pgettext(context, message)
