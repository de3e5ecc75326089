"""Compares the catalogues with the messages in the source.

`python -m tui.locale.check [PATH]...` prints the untranslated messages of those files or folders, ready to
be filled in and added to a `.po` file. With no path it also lists every other fault.
"""

import ast
import io
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from babel.messages.pofile import escape, read_po
from jinja2 import Environment, nodes

from tui.words.i18n import CATALOGUES

ROOT = CATALOGUES.parents[1]
PACKAGES = [ROOT / name for name in ("engine", "metropolis", "zooloretto", "rules", "tui")]
KEYWORDS = {
    "_": ("text",),
    "N_": ("text",),
    "Nn_": ("text", "plural"),
    "say": ("text",),
    "say_n": ("text", "plural"),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
}
DATA_KEYS = ("name", "text")
"""The keys of the JSON files in `rules` whose values people read."""


class Message(NamedTuple):
    text: str
    plural: str | None = None
    context: str | None = None

    @classmethod
    def of(cls, texts: Any, context: str | None) -> "Message":
        return cls(texts, None, context) if isinstance(texts, str) else cls(texts[0], texts[1], context)


def _data_texts(data: Any) -> Iterator[str]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from _data_texts(value)
        elif key in DATA_KEYS and isinstance(value, str):
            yield value


def _literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return (
        [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value else []
    )


def _called_with(name: str, arguments: list[list[str]]) -> Iterator[Message]:
    """Each argument is the texts that it may be."""
    if (roles := KEYWORDS.get(name)) and len(arguments) >= len(roles):
        for texts in product(*arguments[: len(roles)]):
            yield Message(**dict(zip(roles, texts, strict=True)))


def _code_messages(source: str) -> Iterator[Message]:
    """Babel's own extractor reads tokens, and misses a message in the arguments of another."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        yield from _called_with(name, [*map(_literals, call.args)])


def _template_literals(node: nodes.Node | None) -> list[str]:
    if isinstance(node, nodes.CondExpr):
        return _template_literals(node.expr1) + _template_literals(node.expr2)
    return [node.value] if isinstance(node, nodes.Const) and isinstance(node.value, str) else []


def _template_messages(source: str) -> Iterator[Message]:
    for call in Environment().parse(source).find_all(nodes.Call):
        name = getattr(call.node, "name", None) or getattr(call.node, "attr", "")
        yield from _called_with(name, [*map(_template_literals, call.args)])


def source_messages(paths: Iterable[Path] = PACKAGES) -> list[Message]:
    found: list[Message] = []
    for file in (file for path in paths for file in [path, *sorted(path.rglob("*"))]):
        if file.suffix == ".py":
            found += _code_messages(file.read_text("utf-8"))
        elif file.suffix == ".html":
            found += _template_messages(file.read_text("utf-8"))
        elif file.suffix == ".json" and file.stem != "puzzles" and ROOT / "rules" in file.resolve().parents:
            found += map(Message, _data_texts(json.loads(file.read_text("utf-8"))))
    return list(dict.fromkeys(found))


def translations(code: str) -> Iterator[tuple[Path, Message, str]]:
    for file in sorted((CATALOGUES / code).glob("*.po")):
        for entry in read_po(io.StringIO(file.read_text("utf-8")), locale=code, abort_invalid=True):
            text = entry.string if isinstance(entry.string, str) else (entry.string or [""])[0]
            if entry.id and text:
                yield file, Message.of(entry.id, entry.context), text


def placeholders(template: str) -> set[tuple[str, str | None]]:
    return {(name, kind) for _, name, kind, _ in Formatter().parse(template) if name is not None}


def missing(code: str, paths: Iterable[Path] = PACKAGES) -> list[Message]:
    translated = {message for _, message, _ in translations(code)}
    return [message for message in source_messages(paths) if message not in translated]


def faults(code: str) -> Iterator[str]:
    """Entries that are unused, doubled, or whose placeholders differ from the English."""
    used, homes = set(source_messages()), dict[tuple[str, str | None], Path]()
    for file, message, text in translations(code):
        if message not in used:
            yield f"{file.name}: unused: {message.text!r}"
        if (home := homes.setdefault((message.text, message.context), file)) != file:
            yield f"{file.name}: also in {home.name}: {message.text!r}"
        if placeholders(text) != placeholders(message.plural or message.text):
            yield f"{file.name}: placeholders differ: {message.text!r}"


def blank_entry(message: Message) -> str:
    context = f"msgctxt {escape(message.context)}\n" if message.context else ""
    rest = f'msgid_plural {escape(message.plural)}\nmsgstr[0] ""' if message.plural else 'msgstr ""'
    return f"{context}msgid {escape(message.text)}\n{rest}\n"


if __name__ == "__main__":
    chosen = [Path(name) for name in sys.argv[1:]]
    report = [*map(blank_entry, missing("ja", chosen or PACKAGES)), *([] if chosen else faults("ja"))]
    print(*report, sep="\n")
    sys.exit(bool(report))
