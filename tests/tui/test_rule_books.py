import re

import pytest

from tests.tui.driver import SIZES, running
from tui.kit.text import width_of
from tui.play.books import RuleBook, book_markdown, sections
from tui.prefs.settings import settings
from tui.table.book_lines import section_lines
from tui.table.rule_book import RuleBookPage

RULES = {"metropolis": [f"M{n}" for n in range(1, 22)], "zooloretto": [f"Z{n}" for n in range(1, 13)]}
PHASES = {
    "metropolis": "order turn offer dice card again buy auction settle debt rescue over",
    "zooloretto": "turn tile load place over",
}
each_book = pytest.mark.parametrize(
    ("game", "language"), [(game, code) for game in RULES for code in ("en", "ja")]
)


@each_book
def test_a_book_states_every_rule_in_order(game, language):
    settings.override(language=language)
    assert re.findall(r"^\*\*([MZ]\d+)", book_markdown(game), re.MULTILINE) == RULES[game]


@each_book
def test_every_phase_has_its_section(game, language):
    settings.override(language=language)
    assert {topic for section in sections(game) for topic in section.topics} >= set(PHASES[game].split())


@each_book
@pytest.mark.parametrize("width", [30, 55, 100])
def test_a_book_fits_its_width_and_shows_no_markup(game, language, width):
    settings.override(language=language)
    lines = [line for section in sections(game) for line in section_lines(section, width)]
    assert [line for line in lines if width_of(line) > width or re.search(r"[*#|<]", str(line))] == []


def test_both_languages_give_the_same_amounts():
    amounts = []
    for language in ("en", "ja"):
        settings.override(language=language)
        amounts.append(
            [set(re.findall(r"\$\d+(?:,\d{3})?", part.markdown)) for part in sections("metropolis")]
        )
    assert amounts[0] == amounts[1]


def test_the_currency_applies():
    settings.override(currency="€")
    assert "€1,500" in " ".join(map(str, section_lines(sections("metropolis")[1], 80)))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", ["en", "ja"])
async def test_the_book_opens_at_a_topic(size, language, snapshot):
    settings.override(language=language)
    async with running(RuleBookPage(RuleBook("metropolis", "auction")), size) as user:
        assert "M6" in user.text
        assert user.picture() == snapshot


async def test_chapters_turn_by_key_and_by_mouse():
    async with running(RuleBookPage(RuleBook("metropolis", "auction"))) as user:
        await user.press("right")
        assert "M9" in user.text
        await user.click("Provisional")
        assert "M18" in user.text
        await user.press("o")
        assert "How to run a zoo" in user.text
