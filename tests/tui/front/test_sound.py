import sys
import time
from array import array

import miniaudio
import pytest

from tui import sound
from tui.prefs.settings import settings
from tui.sound import speaker
from tui.sound.link import SpeakerLink, SpeakerStatus
from tui.sound.speaker import Mixer, open_device, serve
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

    def lines():
        yield "step 70\n"
        wait_until(lambda: len(fed) >= len(wanted))
        monkeypatch.setattr(speaker, "IDLE_SECONDS", 0.01)
        yield "unknown 70\n"
        wait_until(lambda: not device.running)

    wanted = samples("step", 70)
    monkeypatch.setattr(Mixer, "take", spy)
    monkeypatch.setattr(speaker, "IDLE_SECONDS", 120)
    with open_device([miniaudio.Backend.NULL]) as device:
        serve(device, lines())
    assert fed[: len(wanted)] == wanted


def test_play_passes_the_name_and_the_volume_to_the_speaker(monkeypatch, tmp_path):
    heard = tmp_path / "heard"
    link = SpeakerLink(
        [sys.executable, "-c", f"print('ready', flush=True); open({str(heard)!r}, 'w').write(input())"]
    )
    monkeypatch.setattr(sound, "_link", link)
    monkeypatch.setattr("tui.sound.link.STALE_SECONDS", 120)
    sound.play("step")
    settings.override(volume=35)
    sound.play("dice")
    wait_until(lambda: heard.exists() and heard.read_text())
    link.close()
    assert heard.read_text() == "dice 35"


def test_sounds_that_no_speaker_takes_are_dropped_and_hold_nothing_up():
    link = SpeakerLink()
    for _ in range(1000):
        link.send("dice", 50)
    assert link._waiting.qsize() == 16


def test_with_no_device_nothing_is_printed(capfd):
    link = SpeakerLink([sys.executable, "-c", "import sys; sys.exit('ALSA lib: no such card')"])
    wait_until(lambda: link.status() is SpeakerStatus.NO_DEVICE)
    assert capfd.readouterr() == ("", "")


def test_the_real_speaker_starts_and_reports_a_device():
    null = "speaker.open_device = lambda: __import__('unittest.mock').mock.MagicMock(); "
    *start, code = SpeakerLink()._command
    link = SpeakerLink([*start, code.replace("main()", f"from tui.sound import speaker; {null}main()")])
    wait_until(lambda: link.status() is not SpeakerStatus.STARTING)
    assert link.status() is SpeakerStatus.READY
    link.close()


def test_over_ssh_no_speaker_is_started(monkeypatch):
    monkeypatch.setenv("SSH_TTY", "/dev/pts/1")
    assert SpeakerLink(["no such program"]).status() is SpeakerStatus.REMOTE
