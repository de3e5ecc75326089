import pytest

from tui.play.plugin import load_game_plugins
from tui.prefs.settings import settings


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a folder of its own, English, true colour, and no animation or sound."""
    monkeypatch.setenv("MEEPLE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    load_game_plugins()
    settings.load()
    settings.override(
        player_speed="instant",
        cpu_speed="instant",
        auto_speed="instant",
        banners=False,
        table_talk=False,
        volume=0,
    )
    return tmp_path / "home"
