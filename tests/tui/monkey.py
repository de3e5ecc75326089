"""A seeded run of random keys, clicks, turns of the wheel and resizes, at any table, to the game's end.

    async with running(local_table("zooloretto", ["human", "cpu:easy"])) as user:
        await monkey.play(user, seed=1)

Events go straight to the app's handlers: the pilot's own round trip would take ten times as long.
"""

import asyncio
import random
import string

from textual import events

from tui.play.keys import BACK, CONFIRM
from tui.table.menu import GameMenuDialog

SIZES = [(80, 24), (80, 24), (81, 25), (100, 30), (120, 40), (133, 37), (160, 50), (210, 64), (60, 20)]
NAMED_KEYS = [
    "enter",
    "escape",
    "tab",
    "shift+tab",
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "backspace",
]
STRAY_KEYS = [*NAMED_KEYS, *string.ascii_lowercase, *string.digits, *" +-.?/１ｄあ"]


class Monkey:
    def __init__(self, user, seed, sizes):
        self.user, self.app, self.table = user, user.app, user.page
        self.random, self.sizes = random.Random(seed), sizes

    def press(self, key):
        character = " " if key == "space" else key if len(key) == 1 else None
        self.app.on_key(events.Key(key, character))

    def mouse(self, kind):
        """Mostly on something that answers, and sometimes anywhere."""
        sheet, pick = self.app.sheet_widget.sheet, self.random.randrange
        x, y = pick(sheet.width), pick(sheet.height)
        if (spots := [spot for spot in sheet.spots if spot.click or spot.scroll]) and pick(5):
            spot = self.random.choice(spots)
            x, y = spot.x + pick(spot.width or 1), spot.y + pick(spot.height or 1)
        return kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y)

    def press_a_working_key(self):
        """One of the question's own, so that the game goes on and every flow is reached."""
        table = self.table
        actions = table.live_actions() if table.dialogs else table.panel.actions()
        working = [action.key.bound[0] for action in actions if action.why_not is None]
        self.press(self.random.choice(working or NAMED_KEYS))

    async def act(self):
        app, table, chance = self.app, self.table, self.random.random()
        if app.too_small and chance < 0.5:
            await self.user.resize(80, 24)
        elif app.page is not table:
            app.close_page(app.page)  # Other pages have tests of their own.
        elif any(isinstance(dialog, GameMenuDialog) for dialog in table.dialogs):
            self.press(BACK.bound[0])  # It would soon resign or leave.
        elif chance < 0.35:
            self.press(CONFIRM.bound[0])
        elif chance < 0.65:
            self.press_a_working_key()
        elif chance < 0.77:
            self.press(self.random.choice(STRAY_KEYS))
        elif chance < 0.97:
            app.on_click(self.mouse(events.Click))
        elif chance < 0.99:
            wheel = self.random.choice([app.on_mouse_scroll_up, app.on_mouse_scroll_down])
            wheel(self.mouse(events.MouseScrollDown))
        else:
            await self.user.resize(*self.random.choice(self.sizes))

    async def step(self):
        await self.act()
        await asyncio.sleep(0)
        if self.random.random() < 0.9:  # The rest of the time, the next key comes in mid-move.
            await self.user.until(lambda: self.app.page is not self.table or not self.table.playback.busy)
        assert self.app._exception is None, self.app._exception
        sheet = self.user.sheet
        assert self.app.too_small or not sheet.overflow, f"Cut off: {sheet.overflow}\n{sheet}"


async def play(user, seed, most_steps=5000, sizes=SIZES):
    """Play the table that is open until its game is over. Returns the verbs of the people's moves."""
    monkey = Monkey(user, seed, sizes)
    match = monkey.table.match
    for _step in range(most_steps):
        if match.over:
            break
        await monkey.step()
    assert match.over, f"Not over after {most_steps} steps:\n{user.text}"
    if user.app.too_small:
        await user.resize(80, 24)
    await user.settle()
    people = monkey.table.session.own_seats
    return {str(move).split()[1] for _state, move in match.history if move.seat in people}
