import subprocess
import sys

import pytest

from engine import BadSetup
from engine.core import data
from zooloretto.formats import schema

FOLDER = data.RULES_FOLDER / "zooloretto"


def test_every_data_file_fits_its_model():
    assert {path.name for path in FOLDER.glob("*.toml")} == set(schema.DATA_FILES)
    for name in schema.DATA_FILES:
        with data.figures("zooloretto", name) as figures:
            data.check_figures("zooloretto", name, figures)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("buy = 2", "", "zoo.toml cannot be read: costs.buy is missing"), ("[costs]", "[costs", r"at line \d+")],
)
def test_a_damaged_file_is_named_with_its_fault(tmp_path, monkeypatch, old, new, message):
    text = (FOLDER / "zoo.toml").read_text(encoding="utf-8")
    (folder := tmp_path / "zooloretto").mkdir()
    (folder / "zoo.toml").write_text(text.replace(old, new), encoding="utf-8-sig", newline="\r\n")
    monkeypatch.setattr(data, "RULES_FOLDER", tmp_path)
    with pytest.raises(BadSetup, match=message), data.figures("zooloretto", "zoo.toml") as figures:
        figures["costs"]["buy"]


def test_a_game_starts_without_the_slow_imports():
    code = "import engine, sys; engine.load_game('zooloretto').start(4, {}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pydantic", "zooloretto.bots"} & set(loaded.split())
