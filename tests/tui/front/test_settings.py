import errno
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from engine import GameError
from tests.tui.front.savings import SAVINGS, put, sample
from tui.app.keys import all_keys
from tui.app.setting_checks import late_faults
from tui.cli import main
from tui.prefs.settings import KNOWN, settings
from tui.prefs.settings.bindings import key_id, read_binding
from tui.prefs.viewer import OWNER, Viewer

SAMPLE_VALUES = {
    "language": "ja",
    "theme": "light",
    "ascii": True,
    "currency": "€",
    "skin": "kyoto",
    "player_speed": "fast",
    "cpu_speed": "instant",
    "auto_speed": "slow",
    "banners": False,
    "reduced_motion": True,
    "play_forced_moves": True,
    "cpu_offers": False,
    "table_talk": False,
    "volume": 80,
    "bell": True,
    "keys": {"table.undo": "u ctrl+z", "table.hint": "f2 f3"},
}


def load(data):
    put(settings.path, data)
    settings.load()
    return [str(fault) for fault in settings.faults]


@pytest.mark.parametrize("saving", [*SAVINGS.values(), lambda text: text.upper().encode()])
def test_format_1_reads_the_same_however_it_is_saved(saving):
    assert load(saving(sample("settings-v1.toml"))) == []
    assert settings.values == SAMPLE_VALUES
    settings.change(volume=10)
    settings.load()
    assert (settings.values, settings.faults) == ({**SAMPLE_VALUES, "volume": 10}, [])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('theme = "pink"', 'theme must be one of dark, light, contrast, terminal, not "pink". The default'),
        ("volume = 101", 'volume must be a whole number from 0 to 100, not "101"'),
        ("volume = true", 'not "true"'),
        ("volume = -1", 'not "-1"'),
        ("banners = 3", "banners must be one of true, false"),
        ('currency = ""', "currency must be a symbol"),
        ('currency = "\\u001b"', "currency must be a symbol"),
        ('currency = "1"', "no digit"),
        ("skin = 4", "skin must be a name"),
        ("keys = 4", "keys must be a table"),
        ('keys = {up = "banana"}', 'up needs keys such as b, space, f2, ctrl+s, not "banana"'),
        ('keys = {up = "ctrl+c"}', "ctrl+c, ctrl+q quit"),
        ('thme = "dark"', '"thme" is not a known key. The keys here are: language, theme'),
        ("version = 2", 'It is in format "2"'),
    ],
)
def test_a_fault_is_named_and_harms_nothing_else(line, said):
    [fault] = load(f"{line}\nbell = true\n")
    assert said in fault and "settings.toml" in fault
    assert {name: value for name, value in settings.values.items() if value} == {"bell": True}
    settings.change(ascii=True)
    assert settings.path.read_text() == f"{line}\nbell = true\nascii = true\n"


def test_a_change_keeps_comments_spelling_and_line_ends():
    load('# Mine\r\nTheme = "light"  # by day\r\n\r\n[keys]\r\n# arrows\r\nup = "w"\r\n')
    settings.change(theme="dark")
    assert settings.path.read_bytes() == (
        b'# Mine\r\nTheme = "dark"  # by day\r\n\r\n[keys]\r\n# arrows\r\nup = "w"\r\n'
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("theme = 'light", "Expected"),
        ('theme = "light', "Illegal character"),
        ('theme = """light', "Unterminated string"),
        ('theme = ["light",', "Invalid value"),
        ("theme = light", "Invalid value"),
        ("volume = 6", "Cannot overwrite"),
    ],
)
def test_a_file_that_is_not_toml_gets_the_parsers_message_and_is_left_untouched(line, reason):
    text = f"volume = 5\n{line}\nbell = true\nascii = true\n"
    [fault] = load(text)
    assert f"line 2: This is not valid TOML ({reason}" in fault and line in fault
    with pytest.raises(GameError, match=r"holds until you quit.*line 2"):
        settings.change(theme="contrast")
    assert (settings.values, settings.path.read_text()) == ({"theme": "contrast"}, text)


@pytest.mark.parametrize(
    "data",
    [b"\xff\x80\x81 junk", b"#" * 100_001, b"junk\n" * 30, b"a = " + b"[" * 5000 + b"\n" * 3 + b"x\n" * 30],
    ids=["binary", "large", "junk", "deep"],
)
def test_a_file_that_cannot_be_read_is_never_written(data):
    assert len(load(data)) == 1
    with pytest.raises(GameError, match="holds until you quit"):
        settings.change(theme="light")
    assert (settings.theme, settings.path.read_bytes()) == ("light", data)


def test_in_a_read_only_folder_a_change_holds_and_says_that_it_is_not_saved(monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError(errno.EROFS, "")

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(GameError, match=r"could not be saved.*read-only"):
        settings.change(theme="light")
    assert settings.theme == "light"


def test_a_new_file_lists_every_setting_with_its_version():
    settings.change(currency="£")
    defaults = {name: setting.default for name, setting in KNOWN.items() if name != "keys"}
    assert tomllib.loads(settings.path.read_text("utf-8")) == {"version": 1, **defaults, "currency": "£"}


def test_two_copies_of_the_program_keep_each_others_changes():
    other = Viewer(at_home=True)
    settings.change(theme="light", keys={"up": "f2"})
    with other.looking():
        settings.change(volume=5, keys={"down": "f3"})
    settings.load()
    assert (settings.theme, settings.volume, settings.keys) == ("light", 5, {"up": "f2", "down": "f3"})


def test_bindings_are_edited_where_they_stand():
    load('[keys]\ntable.undo = "f2"\ntable.hint = "f3"\nup = "banana"\n[keys.metropolis]\nbuy = "f4"\n')
    settings.change(keys={"table.undo": "f5", "metropolis.buy": "f6"})
    assert tomllib.loads(settings.path.read_text())["keys"] == {
        "table": {"undo": "f5"},
        "up": "banana",
        "metropolis": {"buy": "f6"},
    }


def test_a_visitor_neither_reads_nor_writes_the_file(monkeypatch):
    monkeypatch.setattr(OWNER, "at_home", False)
    load('theme = "light"\n')
    assert settings.theme == "dark"
    settings.change(volume=1)
    assert (settings.volume, settings.path.read_text()) == (1, 'theme = "light"\n')


def test_unknown_and_clashing_bindings_are_named_and_dropped():
    load('[keys]\n"table.udno" = "f2"\n"table.hint" = "enter"\n"table.log" = "f3"\n')
    clash, unknown = map(str, late_faults())
    assert '"hint" (table.hint) cannot have the key "enter"' in clash
    assert "The nearest are: table.undo" in unknown
    assert settings.keys == {"table.log": "f3"}


def test_two_keys_can_be_swapped():
    load('[keys]\n"table.undo" = "i"\n"table.hint" = "u"\n')
    assert late_faults() == []


def test_a_newer_action_steps_aside_for_a_stored_binding():
    load('[keys]\n"table.hint" = "!"\n')
    keys = all_keys()
    assert late_faults() == []
    assert (keys["table.hint"].bound, keys["online.answer"].bound) == (["!"], ["alt+!"])


def test_every_key_can_be_written_in_the_file():
    keys = all_keys().values()
    assert {"metropolis", "zooloretto", "table"} <= {key.id.partition(".")[0] for key in keys}
    assert [(key_id([key.id]), read_binding(key.id, key.default)) for key in keys] == [
        (key.id, key.default) for key in keys
    ]


def test_no_module_declares_a_key_that_the_list_lacks():
    code = """
import importlib, pkgutil, tui
from tui.app.keys import KEYS, all_keys
listed = set(all_keys())
for module in pkgutil.walk_packages(tui.__path__, "tui."):
    if not module.name.endswith(".posix"):
        importlib.import_module(module.name)
print(sorted(KEYS.keys() - listed))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_command_with_no_screen_prints_the_faults(capsys):
    put(settings.path, 'volume = 500\nskin = "paris"\n')
    with pytest.raises(SystemExit) as ended:
        main(["rules", "zooloretto"])
    printed = capsys.readouterr()
    assert ended.value.code == 0 and "volume" not in printed.out
    assert "from 0 to 100" in printed.err and "The skins are: classic, kyoto, moon" in printed.err


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[3] / "docs" / "settings.md").read_text("utf-8")
    assert [name for name in KNOWN if f"| `{name}` |" not in manual] == []


def test_a_key_for_an_action_of_a_release_that_is_gone_is_no_fault():
    put(settings.path, '[keys]\n"online.download" = "f5"\n"table.undo" = "f6"\n')
    settings.load()
    assert settings.keys == {"table.undo": "f6"} and not settings.faults
