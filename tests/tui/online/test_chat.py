"""Chat keeps its text, its time and its place on the screen."""

import pytest
from textual import events

from engine.online.wire import requests
from tests.tui.driver import running
from tests.tui.online.friends import at_table, caught_up, client_of, online, reaches
from tests.tui.table.test_game_menu import assert_short_and_whole
from tui.play.questions import Prompt
from tui.table.page import Table


async def test_a_long_line_is_kept_and_refused_until_it_fits(rig):
    async with online(rig) as ada:
        await ada.press("/")
        assert "0/200" in ada.text
        ada.app.on_paste(events.Paste("あ" * 201))
        await ada.press("x", "enter")
        assert "!202/200" in ada.text and "Too long by 2" in ada.text
        await ada.press("home", "delete", "delete", "enter")
        await ada.until(lambda: client_of(ada).chat)
        assert [line.text for line in client_of(ada).chat] == ["あ" * 199 + "x"]


async def test_no_prompt_takes_or_cuts_a_text_past_its_limit():
    taken = []
    async with running() as user:
        user.page.open(Prompt("Name", "Name", taken.append, limit=3))
        await user.press(*"abcd", "enter")
        assert "abcd" in user.text and "Too long by 1" in user.text and not taken
        await user.press("backspace", "enter")
        assert taken == ["abc"]


async def test_chat_stands_at_its_move_after_a_restart(rig):
    ada, ben = await rig.start("zooloretto")
    await ada.play("0 draw")
    await ada.ask(requests.Say(text="early"))
    early = len(ada.moves)
    await ada.play(str(ada.match.state.legal_moves()[0]))
    await ben.play("1 draw")
    await ben.ask(requests.Say(text="late"))
    late, code = len(ben.moves), ada.table.code
    await rig.kill()
    async with online(rig, "Cleo") as user:
        await client_of(user).ask(requests.Enter(code=code))
        await reaches(user, Table)
        await caught_up(user)
        book = user.page.session.logbook
        told = [(it.move + 1, str(it.line).split()[-1]) for it in book.story(late) if it.chat]
        assert told == [(early, "early"), (late, "late")]


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
async def test_a_large_table_has_a_pane(rig, game):
    async with at_table(rig, game, size=(160, 50)) as (ada, ben):
        await client_of(ada).ask(requests.Say(text="good luck"))
        await caught_up(ben)
        x, y = ben.find("─ Chat ─")
        assert "Ada: good luck" in ben.text.splitlines()[y + 1]
        await ben.click((x, y + 1))
        assert "0/200" in ben.text


async def test_the_menu_online(rig):
    async with at_table(rig, position={}) as (ada, _ben):
        await assert_short_and_whole(ada)
