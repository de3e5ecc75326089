import pytest

from tests.tui.driver import TextSnapshot


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(TextSnapshot)
