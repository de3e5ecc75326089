"""Every example in the README and the docs runs, and every file that they point to exists."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine.arena import simulate
from tests.doc_examples import FENCE, blocks, command_lines

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
ALL_PAGES = [*PAGES, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def run_examples(page, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return subprocess.run(
        [sys.executable, "-m", "tests.doc_examples", page],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": paths, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )


@each([page for page in PAGES if any(blocks(page))])
def test_the_examples_run(page, tmp_path):
    run = run_examples(page, tmp_path / "work")
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("python", "1 / 0", "ZeroDivisionError"),
        ("console", "$ meeple replay gone.json", "gone.json: There is no such file"),
        ("sh", "uv run meeple simulate zooloretto --sets a,b", "--sets"),
        ("json", '{"format": "meeple-record"}', "version is missing"),
    ],
)
def test_a_broken_example_fails(language, text, said, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```{language}\n{text}\n```\n")
    run = run_examples(page, tmp_path / "work")
    assert run.returncode == 1 and said in run.stderr


@each(ALL_PAGES)
def test_commands_can_be_pasted(page):
    """At zsh's prompt, as in cmd, # starts no comment. Zsh also refuses a pattern that matches no file."""
    lines = [line for block in blocks(page) for line in command_lines(block)]
    words = [word for line in lines for word in shlex.split(line, posix=False)]
    assert [word for word in words if re.match(r"#|[^'\"]*[][?*]", word)] == []


@each(sorted(ROOT.glob("README*.md")))
def test_windows_gets_the_first_command_in_lines_that_cmd_and_powershell_5_share(page):
    """PowerShell 5 has no &&, and cmd takes no / in a program's path."""
    first = {block.language: command_lines(block) for block in reversed([*blocks(page)])}
    for_windows = first["sh"][0].replace("python3", "py").replace(".uv/bin/uv", r".\.uv\bin\uv")
    assert first["bat"] == for_windows.split(" && ")


@each(PAGES)
def test_links_and_named_source_files_exist(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?![a-z]+:)([^)#\s]+)", FENCE.sub("", text))
    files = re.findall(r"(?<![\w/.])(?:benchmarks|engine|metropolis|zooloretto|tui|tests)/[\w/]+\.py\b", text)
    named = [*(page.parent / link for link in links), *(ROOT / file for file in files)]
    assert [path for path in named if not path.exists()] == []


def test_the_reference_names_everything_that_the_engine_exports():
    text = (ROOT / "docs/library.md").read_text("utf-8")
    assert [name for name in engine.__all__ if not re.search(rf"`{name}\b", text)] == []


def test_the_guides_bot_fits_30_lines_and_beats_easy(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (source,) = [block for block in blocks(ROOT / "docs/writing-a-bot.md") if block.title == "keeper.py"]
    (tmp_path / "keeper.py").write_text(source.text, "utf-8")
    keeper, _ = simulate("zooloretto", [str(tmp_path / "keeper.py"), "easy"], 100, seed=1, jobs=1).players
    assert len(source.text.splitlines()) <= 30
    assert keeper.interval[0] > 0.5


@each(ALL_PAGES)
def test_links_lead_to_headings_that_exist(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    links = re.findall(r"\]\(([\w./-]*)#([^)]+)\)", prose(page))
    assert [link for link in links if link[1] not in anchors(page.parent / (link[0] or page.name))] == []
