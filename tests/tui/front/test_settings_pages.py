import pytest

from tests.tui.driver import local_table, running
from tests.tui.front.savings import put
from tui import sound
from tui.play.keys import KEYS
from tui.play.preferences import Effects, Preferences, Sound
from tui.prefs.settings import settings
from tui.screens.keymap import KeymapPage
from tui.screens.settings import EffectsPage, SettingsPage, SoundPage
from tui.sound import SpeakerStatus

DRAFTS = {SettingsPage: Preferences, EffectsPage: Effects, SoundPage: Sound}


def remembered(name):
    fresh = type(settings)()
    fresh.load()
    return getattr(fresh, name)


@pytest.mark.parametrize(
    ("page", "label", "name", "value"),
    [
        (SettingsPage, "Language", "language", "en"),
        (SettingsPage, "Theme", "theme", "light"),
        (SettingsPage, "ASCII only", "ascii", True),
        (SettingsPage, "Currency", "currency", "¥"),
        (SettingsPage, "Table talk", "table_talk", True),
        (SettingsPage, "Offers from CPUs", "cpu_offers", False),
        (SettingsPage, "Play forced moves", "play_forced_moves", True),
        (EffectsPage, "PLAYER", "player_speed", "slow"),
        (EffectsPage, "CPU", "cpu_speed", "slow"),
        (EffectsPage, "AUTO PROCESS", "auto_speed", "slow"),
        (EffectsPage, "Banners", "banners", True),
        (EffectsPage, "Reduced motion", "reduced_motion", True),
        (SoundPage, "Volume", "volume", 5),
        (SoundPage, "Bell on your turn", "bell", True),
    ],
)
async def test_a_row_changes_its_setting_at_once_and_for_good(page, label, name, value):
    async with running(page(DRAFTS[page]())) as user:
        while str(user.page.form.current.label) != label:
            await user.press("j")
        await user.press("l")
        assert getattr(settings, name) == remembered(name) == value


async def test_language_theme_and_currency_change_in_mid_game():
    async with running(local_table("metropolis")) as user:
        table = user.page
        await user.press("enter", "enter", "escape")
        await user.click("Settings and effects")
        await user.click("▸ Settings")
        await user.click("Your own currency")
        await user.press("1", "enter")
        assert "no digit" in user.text.splitlines()[0] and settings.currency == "$"
        await user.press("backspace", *"kr", "enter", "home", "left", "down", "right", *["escape"] * 3)
        assert user.page is table and user.app.palette.theme == "light"
        assert "メトロポリス" in user.text and "kr1,500" in user.text and "$" not in user.text


@pytest.mark.parametrize(
    ("status", "said"), [(SpeakerStatus.NO_DEVICE, "No audio device"), (SpeakerStatus.REMOTE, "Over SSH")]
)
async def test_the_volume_page_says_why_it_is_quiet(monkeypatch, status, said):
    monkeypatch.setattr(sound, "status", lambda: status)
    async with running(SoundPage(Sound())) as user:
        assert said in user.text and user.sheet.overflow == []


async def test_the_volume_is_set_by_mouse_and_to_the_single_step_and_is_heard(monkeypatch):
    heard = []
    monkeypatch.setattr(sound, "play", lambda name: heard.append((name, settings.volume)))
    async with running(SoundPage(Sound())) as user:
        x, y = user.find("░" * 10)
        await user.click((x + 9, y))
        await user.press("right", "-")
        await user.click("Hear the win")
        assert heard == [("money", 100), ("money", 100), ("money", 99), ("win", 99)]


async def test_faults_are_shown_at_the_start_and_kept_in_the_settings():
    put(settings.path, 'volume = 500\nskin = "paris"\n')
    settings.load()
    async with running(size=(200, 40)) as user:
        await user.sees("no skin called")
        assert "from 0 to 100" in user.text
        user.app.open_page(SettingsPage(Preferences()))
        await user.press("end", "enter")
        assert "Faults in the file" in user.text and len(user.page.dialogs[0].question.lines) == 2


async def test_a_key_is_remapped_refused_when_taken_and_put_back():
    async with running(local_table("zooloretto")) as user:
        user.app.open_page(page := KeymapPage())
        await user.until(lambda: page.keys)
        page.listing.cursor = [key.id for key in page.keys].index("table.log")
        await user.press("enter", "j")
        assert 'is taken by "down"' in user.text and settings.keys == {}
        await user.press("u")
        assert KEYS["table.log"].bound == ["u"] and "u" not in KEYS["table.undo"].bound
        await user.press("enter", "f5", "a", "f6")
        assert remembered("keys") == {"table.log": "f5 f6"}
        await user.press("escape", "g")
        assert "Game log" not in user.text
        await user.press("f6")
        assert "Game log" in user.text
        user.app.open_page(page)
        await user.press("d")
        assert settings.keys == remembered("keys") == {}
