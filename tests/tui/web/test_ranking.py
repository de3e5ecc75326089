from engine.online.wire import requests
from tests.tui.web.wire import tab, web

__all__ = ["tab", "web"]


async def test_the_page_marks_a_provisional_rating(site, tab):
    ada, ben = await site.rig.start("zooloretto")
    await ada.play("0 draw")
    await ada.play(str(ada.match.state.legal_moves()[0]))
    await ben.play("1 draw")
    await ben.ask(requests.Resign())
    page = await tab(name="Cleo")
    await page.choose("ranking")
    await page.sees("? provisional")
    assert "1079?" in page.text()
