"""Runs one page's examples, top to bottom, in the working folder: `python -m tests.doc_examples PAGE`.

| block | what happens |
|---|---|
| any with `title="name"` after its language | is first saved as that file |
| `python` | runs, sharing its variables with the page's later blocks |
| `console` | each `$ meeple` line runs, up to the moment when it would open a screen |
| `sh` | each `meeple` line is parsed |
| `json` | is parsed, and a record is replayed |
"""

import json
import re
import shlex
import subprocess
import sys
from itertools import takewhile
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

LANGUAGES = {"python", "console", "sh", "bat", "json", "toml", "text", "po", "ini", "mermaid", ""}
FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```", re.DOTALL | re.MULTILINE)
WITHOUT_SCREENS = (
    "from tui.cli import arguments, main;"
    "arguments.run_app = arguments.require_terminal = lambda *_, **__: None;"
    "main()"
)


class Block(NamedTuple):
    language: str
    title: str | None
    line: int
    text: str


def blocks(page):
    text = page.read_text("utf-8")
    for found in FENCE.finditer(text):
        title = re.search(r'title="([^"]+)"', found[3])
        yield Block(found[2], title and title[1], text.count("\n", 0, found.start(4)), dedent(found[4]))


def command_lines(block):
    """The lines that a reader pastes into a shell."""
    lines = block.text.replace("\\\n", " ").splitlines()
    if block.language == "console":
        return [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
    return lines if block.language in ("sh", "bat") else []


def meeple_commands(block):
    """The arguments of each `meeple` command, and the file that its output goes to, if any."""
    for line in command_lines(block):
        for command in line.split("&&"):
            if found := re.fullmatch(r"\s*(?:\w+=\S+ )*(?:uv run (?:--\S+ \S+ )*)?meeple( .*)?", command):
                words = shlex.split(found[1] or "")
                output = words[words.index(">") + 1] if ">" in words else None
                yield list(takewhile(lambda word: word not in (">", "|", "&", "<"), words)), output


def parse(arguments):
    """The subcommand and its values, as the real command line reads them."""
    from click.exceptions import Exit

    from tui.cli import meeple

    try:
        context = meeple.make_context("meeple", list(arguments))
        commands = meeple.list_commands(context)
        name = next((word for word in arguments if word in commands), None)
        if name is None:
            assert not arguments or arguments[0].startswith("-"), f"no such command: {arguments[0]}"
            return None, {}
        rest = arguments[arguments.index(name) + 1 :]
        return name, meeple.get_command(context, name).make_context(name, rest, context).params
    except Exit:  # --help or --version
        return None, {}


def run_command(arguments, output):
    name, values = parse(arguments)
    if name in ("serve", "join") or values.get("dask") or (name == "resume" and not values["file"]):
        return  # These need a network, or a game that a person has left.
    run = subprocess.run([sys.executable, "-c", WITHOUT_SCREENS, *arguments], capture_output=True)
    said = run.stderr.decode(errors="replace")
    assert run.returncode == 0 and not said, f"meeple {shlex.join(arguments)}\n{said}"
    if output:
        Path(output).write_bytes(run.stdout)


def check_json(text):
    from engine.match import Match
    from engine.record_file import record_from_data

    data = json.loads(text)
    if isinstance(data, dict) and data.get("format") == "meeple-record":
        Match(record_from_data(data))


def run_page(page, variables):
    for block in blocks(page):
        print(f"{page.name}, line {block.line}", file=sys.stderr, flush=True)
        assert block.language in LANGUAGES, f"no test knows the language {block.language}"
        if block.title:
            Path(block.title).parent.mkdir(parents=True, exist_ok=True)
            Path(block.title).write_text(block.text, "utf-8")
        if block.language == "python":
            exec(compile("\n" * block.line + block.text, str(page), "exec"), variables)
        elif block.language == "json":
            check_json(block.text)
        elif block.language in ("console", "sh"):
            for arguments, output in meeple_commands(block):
                if block.language == "console":
                    run_command(arguments, output)
                else:
                    parse(arguments)


if __name__ == "__main__":
    # The examples get a main module of their own, in which worker processes find what they define.
    runner, main = sys.modules["__main__"], type(sys)("__main__")
    sys.modules["__main__"] = main
    run_page(Path(sys.argv[1]), vars(main))
