"""The players' cards beside a large board, with their characters' portraits."""

import pytest

from engine import load_game
from engine.match import Match
from engine.record import Player
from tests.tui.driver import NAMES, running
from tests.tui.metropolis.positions import TO_HOTEL, crowded, ruinous
from tui.play.local import LocalSession
from tui.players.characters import CHARACTERS
from tui.prefs.settings import settings
from tui.table.page import Table


def table_of_characters(position, *moves):
    game, seats = load_game("metropolis"), position["players"]
    players = [
        Player(name=name, character=look) for name, look, _ in zip(NAMES, CHARACTERS, seats, strict=False)
    ]
    match = Match.new(game, players, None, seed=1, position=position)
    for text in moves:
        match.play(game.parse(text))
    return Table(LocalSession.begin(match))


async def test_portraits_and_a_bankrupt_player(snapshot):
    game = table_of_characters(ruinous(), *TO_HOTEL, "0 appeal", "2 pass", "3 pass", "0 bankrupt")
    async with running(game, (120, 40)) as user:
        assert user.picture() == snapshot


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_a_large_fortune_fits_beside_a_portrait(language):
    settings.override(language=language, currency="CHF")
    async with running(table_of_characters(crowded())) as user:
        for size in ((110, 26), (120, 40), (120, 46), (160, 50)):
            await user.resize(*size)
            assert user.sheet.overflow == [] and "CHF12,480" in user.text
