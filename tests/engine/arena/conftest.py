import pytest

from tests.pig.install import pig_installed


@pytest.fixture(autouse=True)
def pig():
    with pig_installed() as game:
        yield game
