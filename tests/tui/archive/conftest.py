import pytest

from tests.tui.archive.steady import steady


@pytest.fixture(autouse=True)
def steady_pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with steady():
        yield
