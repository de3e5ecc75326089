"""The table and `--plain` offer the same, and one process serves several viewers."""

import asyncio
import io
import re
from contextlib import contextmanager
from random import Random

import pytest

from engine import load_bot
from tests.tui.driver import local_table, running
from tests.tui.plain.listener import heard_from
from tui.plain.console import Console
from tui.plain.game import PlainFront
from tui.play.local import LocalSession
from tui.play.questions import Choice
from tui.prefs.viewer import Viewer

SUMS = re.compile(r"\$[\d,]*\d")
GROUPS = ("take", "spend")
"""Zooloretto's lists of further choices. The table has room to show the one at once, and lines the other."""


@contextmanager
def noting():
    """Whatever answers the decision is noted, and not done."""
    taken, take = [], Choice.take

    def note(choice, front):
        if choice.why_not is None:
            take(choice, front) if choice.id in GROUPS else taken.append(choice.id)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Choice, "take", note)
        yield taken


async def offered_in_plain(match):
    """What Enter takes, and the sums printed beside each number that takes something."""
    front, costs = PlainFront(Console(io.StringIO(), out := io.StringIO())), {}

    def try_numbers():
        start, depth = out.tell(), len(front.drafts)
        front.put()
        said = out.getvalue()[start:]
        for number, words in re.findall(r"(?:^|; )(\d+) (.*?)(?=; \d+ |; Enter|$)", said, re.MULTILINE):
            front.obey(number)
            if taken:
                costs[taken.pop()] = set(SUMS.findall(words))
            elif front.drafts[depth:] and words.startswith("Spend"):
                try_numbers()
            del front.drafts[depth:]
        return "Enter for" in said

    front.open(LocalSession(match, None))
    assert await front.game.catch_up()
    with noting() as taken:
        if try_numbers():
            front.obey("")
    return taken, costs


def offered_at_the_table(user, steps):
    """What Enter takes, and the sums on the screen while a key takes something, wherever the cursor goes."""
    table, costs = user.page, {}

    def try_keys():
        depth = len(table.panels)
        for arrow in [None, *["right"] * steps, *["down"] * steps]:
            if moving := next((it for it in table.panel.actions() if arrow in it.key.bound), None):
                moving.run()
            elif arrow:
                continue
            shown = set(SUMS.findall(user.text))
            for action in table.panel.actions():
                if depth and action.id == "best":
                    continue  # A short cut through the next question, where both fronts offer it.
                if action.draft or action.commits or isinstance(action.name, str):
                    table.press(action.key.bound[0], None)
                    if taken:
                        costs.setdefault(taken.pop(), set()).update(shown)
                    elif table.panels[depth:] and arrow is None:
                        try_keys()
                    del table.panels[depth:]

    with noting() as taken:
        table.press("enter", None)
        if table.panels:
            table.press("enter", None)
        default, taken[:], table.panels = [*taken], [], []
        try_keys()
    return default, costs


@pytest.mark.parametrize(
    ("game", "seed", "position", "kinds"),
    [
        ("zooloretto", 1, None, 3),
        ("metropolis", 2, {"players": [{"cash": 500}, {"cash": 400}, {"cash": 300}]}, 4),
    ],
)
async def test_both_fronts_offer_the_same_choices_costs_and_default(game, seed, position, kinds):
    table = local_table(game, ["human"] * 3, seed=seed, position=position)
    match, random, phases = table.match, Random(seed), set()
    bots = [load_bot(match.game, level, seed) for level in ("random", "normal")]
    async with running(table, (120, 40)) as user:
        table.panels.clear()
        for _decision in range(120):
            table.jump()
            await user.settle()
            if (seat := table.acting) is None:
                break
            default, costs = await offered_in_plain(match)
            on_enter, shown = offered_at_the_table(user, len(costs))
            assert costs and (on_enter, set(shown)) == (default, set(costs)), user.text
            assert all(costs[name] <= shown[name] for name in costs), (costs, user.text)
            phases.add(match.state.phase)
            move = random.choice(bots).choose(match.state, seat, match.history)
            if move:
                match.play(move)
            else:
                match.give_up_floor(seat)
    assert len(phases) >= kinds


async def test_one_game_is_told_to_two_viewers_at_once():
    match = local_table("metropolis", position={}, moves=["0 roll", "* dice 1 2", "0 buy"]).match
    lines = ["log", "square 3", "player ada"] * 3

    async def told(values):
        with Viewer(values).looking():
            return await heard_from(LocalSession(match, None), *lines)

    viewers = [{"language": "en", "currency": "€"}, {"language": "ja", "currency": "¥", "skin": "kyoto"}]
    english, japanese = await asyncio.gather(*map(told, viewers))
    assert [english, japanese] == [await told(values) for values in viewers]
    assert "bought Tanner Row for €60" in english and english.replace("€", "").isascii()
    assert "鞍馬" in japanese and "¥60" in japanese and not set("€$") & set(japanese)
