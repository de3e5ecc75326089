"""Every key and flag that the docs give is the program's."""

import re
import subprocess
import sys
from functools import cache

import click

from tests.test_docs import PAGES, ROOT, each, prose
from tui.app.keys import all_keys
from tui.cli import meeple

VI_KEYS = "left down up right"
# The action meant by each one-character code span of a page, in order. A dash is a symbol, and no key.
ACTIONS = {
    "README.ja.md": f"{VI_KEYS} table.help table.hint table.undo table.redo table.to-result",
    "architecture.md": "-",
    "challenges.md": "challenge.copy",
    "coach.md": "replay.analyse replay.try replay.review table.review replay.learn",
    "house-rules.md": "-",
    "online.md": """online.new-table online.code online.ranking online.chat table.undo table.pause table.rest
        online.answer online.withdraw online.highest-bid online.leagues""",
    "playing.md": """all-keys table.help table.log table.hint table.undo table.redo table.to-result
        table.pause table.rest metropolis.assets metropolis.trade metropolis.floor metropolis.overview
        metropolis.inspect online.highest-bid yes zooloretto.score zooloretto.unseen""",
    "protocol.md": "-",
    "records.md": "-",
    "replays.md": """- saved.replay saved.review saved.filter saved.rename saved.delete saved.restore
        saved.open less more replay.round-back replay.round-on replay.jump-back replay.jump-on
        replay.jump-kind replay.analyse replay.try replay.review replay.branch replay.export replay.export""",
    "settings.md": VI_KEYS,
    "skins.md": "skins.copy skins.reload - - -",
    "statistics.md": "statistics.accuracy ranking.watch -",
}
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")


def code_spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


@each(PAGES)
def test_each_key_does_what_the_page_says(page):
    written = [span for span in code_spans(page) if len(span) == 1 and span.isascii() and not span.isdigit()]
    actions, keys = ACTIONS.get(page.name, "").split(), all_keys()
    assert len(written) == len(actions), f"Name the action of each of {written} in ACTIONS."
    meant = [(key, action) for key, action in zip(written, actions, strict=True) if action != "-"]
    assert [(key, action) for key, action in meant if key not in keys[action].default.split()] == []


@cache
def flags_by_command():
    context = click.Context(meeple)
    commands = {name: meeple.get_command(context, name) for name in meeple.list_commands(context)}
    return {
        name: {flag for param in command.get_params(context) for flag in (*param.opts, *param.secondary_opts)}
        for name, command in {"": meeple, **commands}.items()
    }


@cache
def flags_of_script(module):
    run = subprocess.run(
        [sys.executable, "-m", module, "--help"], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return set(FLAG.findall(run.stdout))


def scripts(text):
    """The module and the arguments of each benchmark or training command."""
    found = re.findall(r"python (?:-m )?((?:benchmarks|training)[\w./]*)([^`\n]*)", text)
    return [(name.removesuffix(".py").replace("/", "."), arguments) for name, arguments in found]


@each(PAGES)
def test_each_flag_is_one_that_its_command_takes(page):
    """A flag that stands alone may be any command's, or that of a script which the page runs."""
    commands, run = flags_by_command(), scripts(page.read_text("utf-8"))
    wrong = [
        (module, flag)
        for module, arguments in run
        for flag in FLAG.findall(arguments)
        if flag not in flags_of_script(module)
    ]
    for span in code_spans(page):
        first, *_ = span.removeprefix("meeple ").split()
        for flag in FLAG.findall(span):
            if first in commands:
                known = flag in commands[first]
            elif first.startswith("--"):
                known = any(flag in flags for flags in commands.values()) or any(
                    flag in flags_of_script(module) for module, _ in run
                )
            else:
                continue  # Another program's, such as uv's.
            if not known:
                wrong.append((span, flag))
    assert wrong == []
