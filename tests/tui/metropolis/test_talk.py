"""A CPU speaks to the person whom its deal concerns, in its own manner."""

import pytest

from tests.metropolis.bots.test_talk import refused_rescue
from tui.metropolis.play.narrator import MetropolisNarrator
from tui.play.advice import words_for
from tui.players.cast import Cast
from tui.prefs.settings import settings


async def last_words(listeners):
    match = refused_rescue(278)
    return await words_for(match, len(match.history) - 1, listeners, MetropolisNarrator(Cast(match.players)))


@pytest.mark.parametrize(("on", "opening"), [(True, "Hoo. I think not, Ann. "), (False, "No, Ann. ")])
async def test_it_names_the_person_and_has_its_manner_if_table_talk_is_on(on, opening):
    settings.override(table_talk=on)
    words = str((await last_words([0]))())
    assert words.startswith(opening) and " I " in words.removeprefix(opening[:-1]) and "Sage" not in words


async def test_nobody_else_is_spoken_to():
    assert await last_words([1]) is None
