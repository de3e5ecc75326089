import time
from array import array
from functools import cache
from threading import Semaphore

import miniaudio
import pytest

from engine import worker
from tui import sound
from tui.prefs.settings import settings
from tui.sound import SpeakerStatus, speaker
from tui.sound.speaker import Mixer, open_device
from tui.sound.synth import EFFECTS, PEAK, RATE, samples


@pytest.fixture(autouse=True)
def not_over_ssh(monkeypatch):
    for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"):
        monkeypatch.delenv(name, raising=False)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_there_are_seven_effects_and_no_two_are_alike():
    assert set(EFFECTS) == {"dice", "step", "money", "build", "card", "birth", "win"}
    assert len({samples(name, 100).tobytes() for name in EFFECTS}) == 7


@pytest.mark.parametrize("name", EFFECTS)
def test_half_the_volume_is_the_same_wave_at_a_quarter_of_the_height(name):
    loud, soft = samples(name, 100), samples(name, 50)
    assert 0.4 * PEAK <= max(map(abs, loud)) <= PEAK
    assert max(abs(one / 4 - other) for one, other in zip(loud, soft, strict=True)) < 1
    assert not any(samples(name, 0))


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_short_and_does_not_click(name):
    wave = samples(name, 100)
    assert 0.04 < len(wave) / RATE < 2
    assert wave[0] == 0 and max(map(abs, wave[-5:])) < 100


def test_the_mixer_adds_overlapping_sounds_and_never_wraps_round():
    mixer = Mixer()
    mixer.add(array("h", [1, 30000, 3]))
    assert list(mixer.take(1)) == [1]
    mixer.add(array("h", [30000, 4, 5]))
    assert list(mixer.take(5)) == [32767, 7, 5, 0, 0]


def test_a_device_is_fed_the_samples_and_stopped_when_idle(monkeypatch):
    fed, take = array("h"), Mixer.take

    def spy(mixer, count):
        fed.extend(taken := take(mixer, count))
        return taken

    wanted = samples("step", 70)
    monkeypatch.setattr(Mixer, "take", spy)
    monkeypatch.setattr(speaker, "IDLE_SECONDS", 120)
    monkeypatch.setattr(speaker, "STALE_SECONDS", 120)
    with open_device([miniaudio.Backend.NULL]) as device:
        device.backend = "audible"
        monkeypatch.setattr(speaker, "open_device", lambda: device)
        speaker.switch_on()
        speaker.play("unknown", 70, time.monotonic())
        speaker.play("dice", 70, time.monotonic() - 121)
        speaker.play("step", 70, time.monotonic())
        wait_until(lambda: len(fed) >= len(wanted))
        monkeypatch.setattr(speaker, "IDLE_SECONDS", 0.01)
        speaker.play("step", 0, time.monotonic())
        wait_until(lambda: not device.running)
    assert fed[: len(wanted)] == wanted


@pytest.fixture
def speaker_with(monkeypatch):
    """The speaker's process runs these lines first."""
    monkeypatch.setattr(sound, "_started", started := cache(sound._started.__wrapped__))
    monkeypatch.setattr(sound, "_room", Semaphore(16))
    imports = "import os, time, unittest.mock as mock; from tui.sound import speaker"
    yield lambda *lines: monkeypatch.setattr(worker, "START", "\n".join([imports, *lines, worker.START]))
    if started.cache_info().currsize:
        started()[0].close()


def test_play_passes_the_name_and_the_volume_to_the_speaker(speaker_with, tmp_path):
    heard = tmp_path / "heard"
    speaker_with(
        "speaker.open_device, speaker.STALE_SECONDS = mock.MagicMock, 120",
        f"speaker.samples = lambda *given: print(*given, file=open({str(heard)!r}, 'a'), flush=True) or []",
    )
    sound.play("step")
    settings.override(volume=35)
    sound.play("dice")
    wait_until(lambda: heard.exists() and heard.read_text().endswith("\n"))
    assert heard.read_text() == "dice 35\n" and sound.status() is SpeakerStatus.READY


def test_sounds_that_no_speaker_takes_are_dropped_and_hold_nothing_up(speaker_with):
    speaker_with("speaker.open_device = lambda: time.sleep(1000)")
    settings.override(volume=35)
    for _ in range(1000):
        sound.play("dice")
    assert len(sound._started()[0]._waiting) == 1 + 16


@pytest.mark.parametrize(
    "device", ["os.write(2, b'ALSA lib: no such card') / 0", "mock.Mock(backend='Null')"]
)
def test_with_no_device_nothing_is_printed(speaker_with, capfd, device):
    speaker_with(f"speaker.open_device = lambda: {device}")
    wait_until(lambda: sound.status() is SpeakerStatus.NO_DEVICE)
    assert capfd.readouterr() == ("", "")


def test_over_ssh_no_speaker_is_started(speaker_with, monkeypatch):
    monkeypatch.setenv("SSH_TTY", "/dev/pts/1")
    assert sound.status() is SpeakerStatus.REMOTE and not sound._started.cache_info().currsize
