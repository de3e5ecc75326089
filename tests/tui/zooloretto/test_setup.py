"""From the title screen through the set-up to the result."""

from tests.tui.driver import running
from tui.play.setup.new_game import NewGame
from tui.screens.setup import SetupPage
from tui.table.page import Table
from tui.zooloretto import PLUGIN
from zooloretto import GAME, SPECIES, View


async def go_to(user, label):
    for _ in range(20):
        if f"▸ {label}" in user.text:
            return
        await user.press("down")
    raise AssertionError(f"No row {label!r} in:\n{user.text}")


def test_the_first_player_is_random_unless_chosen():
    choices = PLUGIN.default_choices()
    assert choices.random_first
    PLUGIN.setup_rows(choices, 3)[0].turn(1)
    assert not choices.random_first and choices.options == {}


def test_a_choice_of_species_stays_legal_when_the_number_of_players_changes():
    choices = PLUGIN.default_choices()
    PLUGIN.setup_rows(choices, 2)[1].turn(1)
    for players, expected in [
        (2, (*SPECIES[1:5], "kangaroo")),
        (4, SPECIES[1:]),
        (5, SPECIES),
        (2, SPECIES[:5]),
    ]:
        PLUGIN.setup_rows(choices, players)
        species = View(GAME.start(players, choices.options)).species
        assert species == expected


async def test_the_species_and_the_boxed_rules_reach_the_table():
    async with running(SetupPage(NewGame("zooloretto"))) as user:
        await go_to(user, "Species left out")
        await user.press("right")
        await go_to(user, "Boxed rules")
        await user.press("right")
        assert "shifted" in user.text and "end pile" in user.text and user.sheet.overflow == []
        await user.press("s")
        view = View(user.page.state)
        assert view.boxed and view.species == ("camel", "leopard", "elephant", "panda", "chimp", "kangaroo")


async def test_a_whole_game_from_the_title_screen_by_keys():
    async with running() as user:
        await go_to(user, "Zooloretto")
        await user.press("enter", "enter")
        table = user.page
        assert isinstance(table, Table) and "Welcome to the zoo" in user.text
        for _ in range(1000):
            if table.match.over:
                break
            await user.press("enter")
            assert user.sheet.overflow == []
        assert "Result" in user.text and "Rematch" in user.text
        totals = next(row for row in user.text.splitlines() if "Total" in row).replace("−", "-").split()[2:-1]
        assert list(map(int, totals)) == sorted(user.position["scores"], reverse=True)
