"""The page's script alone. The tests stand in for the server, and send it frames of their own."""

import json

import pytest
from playwright.async_api import expect

from tests.engine.online.rig import until
from tests.tui.web.browser import DESKTOP, PHONE, choice, press, settled

PAGE = {"title": "Meeple", "language": "en", "theme": "", "table": None, "depth": 1, "volume": 50}
FIELD = '<input id="line" data-q="1" data-input="text" data-then="send" value="{}">'
DIALOG = '<section role="dialog">{}</section>'


def button(id, question=1, more=""):
    return f'<button class="button" data-q="{question}" data-choice="{id}" {more}>{id}</button>'


class Stage:
    """Answers pings, and notes all else that the page sends."""

    def __init__(self):
        self.sent, self.silent, self.hellos, self.shown = [], False, 0, 0

    def accept(self, socket):
        self.socket = socket
        socket.on_message(self.hear)

    def hear(self, line):
        kind, *values = json.loads(line)
        if self.silent:
            return
        if kind == "ping":
            self.tell("pong")
        elif kind == "hello":
            self.hellos += 1
            self.tell("page", PAGE)
        else:
            self.sent.append([kind, *values])

    def tell(self, *message):
        self.socket.send(json.dumps(message))

    async def show(self, **parts):
        self.shown += 1
        self.tell("parts", parts)
        self.tell("page", PAGE | {"title": str(self.shown)})
        await expect(self.page).to_have_title(str(self.shown))

    async def taken(self):
        await settled(self.page)
        sent, self.sent = self.sent, []
        return sent


@pytest.fixture
def staged(visitors):
    async def start(main, size=DESKTOP, clock=False, **options):
        device, stage = await visitors.device(size, **options), Stage()
        await device.route_web_socket("**/ws", stage.accept)
        if clock:
            await device.clock.install(time=0)
            await device.clock.pause_at(10**6)
        stage.page = await visitors.open(device=device)
        await stage.show(main=main)
        return stage, stage.page

    return start


async def test_news_leaves_a_field_its_focus_caret_and_composition(staged):
    stage, page = await staged(f"<div><div>{FIELD.format('')}</div></div>")
    field, keyboard = page.locator("#line"), await page.context.new_cdp_session(page)
    await field.press_sequentially("ac")
    await field.press("ArrowLeft")
    await keyboard.send("Input.imeSetComposition", {"text": "やま", "selectionStart": 2, "selectionEnd": 2})
    await stage.show(main=f"<p>news</p><div>more</div><div><div>x</div><div>{FIELD.format('a')}</div></div>")
    await keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    await keyboard.send("Input.insertText", {"text": "山"})
    await expect(field).to_have_value("a山c")
    assert [message[-1] for message in await stage.taken()] == ["a", "ac", "a山c"]

    await stage.show(main=FIELD.format(""))
    await field.fill("hello")
    await field.press("Enter")
    assert (await stage.taken())[-1] == ["choose", "1", "send"]
    await expect(field).to_have_value("")


async def test_news_leaves_scrolling_and_a_moving_pawn_alone(staged):
    board = '<div id="long">{}<svg><g id="pawn" data-vars="{}"/></svg></div>'
    stage, page = await staged(board.format("<p>line</p>" * 200, "x:1;c:red"))
    await page.evaluate("""() => {
      Object.assign(long.style, { height: "99px", overflow: "auto" });
      long.scrollTop = 500;
      window.walk = pawn.animate({ opacity: 0 }, 1e9);
    }""")
    await stage.show(main="<h1>news</h1>" + board.format("<p>line</p>" * 201, "x:2"))
    state = "[long.scrollTop, pawn.getAnimations()[0] === walk, pawn.style.cssText]"
    assert await page.evaluate(state) == [500, True, "--x: 2;"]


async def test_a_press_that_slips_counts_once_and_one_that_is_dragged_away_does_not(staged):
    stage, page = await staged(button("pass") + button("bid"))
    box = await choice(page, "pass").bounding_box()
    x, y = box["x"] + box["width"] - 8, box["y"] + box["height"] - 8
    for right, down, count in ((0, 0, 1), (0, 15, 1), (15, 0, 1), (0, 90, 0)):
        await page.mouse.move(x, y)
        await page.mouse.down()
        await page.mouse.move(x + right, y + down)
        await page.mouse.up()
        assert await stage.taken() == [["choose", "1", "pass"]] * count


async def test_news_waits_for_a_finger_to_lift(staged):
    stage, page = await staged(button("pass"))
    await choice(page, "pass").hover()
    await page.mouse.down()
    await page.evaluate("() => { const parse = JSON.parse; JSON.parse = (it) => parse((window.heard = it)) }")
    stage.tell("parts", {"main": button("bid", 2)})
    await page.wait_for_function("() => window.heard?.includes('bid')")
    assert await page.locator("#main").inner_text() == "pass"
    await page.mouse.up()
    assert await stage.taken() == [["choose", "1", "pass"]]
    assert await page.locator("#main").inner_text() == "bid"


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
async def test_a_double_tap_never_answers_the_next_question(staged, size):
    stage, page = await staged(button("roll"), size)
    await press(choice(page, "roll"))
    await stage.show(main=button("buy", 2))
    await page.evaluate("window.pause = 280")
    for answers in (1, 1, 2):
        await press(choice(page, "buy"))
        assert len(stage.sent) == answers

    await page.evaluate("window.pause = 100")
    await stage.show(main="<p>news</p>" * 9 + button("sell", 3))
    await press(choice(page, "sell"))
    await stage.show(main='<button class="button" data-q="4" data-input="bid" data-step="1">+</button>')
    for _tap in range(3):
        await press(page.locator("[data-step]"))
    steps = [["step", "4", "bid", 1]] * 3
    assert await stage.taken() == [["choose", "1", "roll"], ["choose", "2", "buy"], *steps]


async def test_news_that_moves_nothing_costs_no_tap_even_after_scrolling(staged):
    lines = "<p>line</p>" * 200
    stage, page = await staged(f'<div id="long">{lines}{button("buy")}</div>')
    await page.evaluate("Object.assign(long.style, { height: '300px', overflow: 'auto' })")
    await page.keyboard.press("Shift")
    await choice(page, "buy").scroll_into_view_if_needed()
    await page.evaluate("window.pause = 10")
    await stage.show(notices="news")
    await press(choice(page, "buy"))
    assert await stage.taken() == [["choose", "1", "buy"]]


async def test_the_focus_follows_questions_and_sheets_and_a_held_key_answers_once(staged):
    ask = '<div id="ask">{}</div>'
    stage, page = await staged(ask.format(button("roll", 1, "data-obvious")))
    await choice(page, "roll").focus()
    await page.keyboard.down("Enter")
    await stage.show(main=ask.format(button("deeds", 2) + button("buy", 2, "data-obvious")))
    await expect(choice(page, "buy")).to_be_focused()
    await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    assert await stage.taken() == [["choose", "1", "roll"]]

    await page.keyboard.press("Shift+Tab")
    await stage.show(sheet=DIALOG.format(button("yes", 3) + button("no", 3, "data-obvious")))
    await expect(choice(page, "no")).to_be_focused()
    assert await page.evaluate("main.inert")
    await page.keyboard.press("Escape")
    assert await stage.taken() == [["back"]]
    await stage.show(sheet="")
    await expect(choice(page, "deeds")).to_be_focused()


async def test_a_silent_loss_shows_within_ten_seconds_and_then_a_reload_is_offered(staged):
    stage, page = await staged(FIELD.format(""), clock=True, scripts=())
    stage.silent = True
    await page.route("**/stream/*", lambda route: route.abort())
    await page.clock.run_for(9_000)
    await expect(page.locator("#cover")).to_contain_text("connection is lost")
    assert await page.locator("#cover").is_visible() and not await page.locator("#again").is_visible()
    for _second in range(300):
        await page.clock.run_for(1_000)
        if await page.locator("#again").is_visible():
            break
    else:
        raise AssertionError("No reload is offered.")


async def test_a_phone_that_wakes_catches_up_and_hands_in_what_was_typed(staged):
    stage, page = await staged(FIELD.format(""), PHONE)
    await page.context.set_offline(True)
    await stage.socket.close()
    await expect(page.locator("#cover")).to_contain_text("connection is lost")
    await page.locator("#line").fill("typed meanwhile")
    await page.context.set_offline(False)
    await until(lambda: stage.sent)
    assert (await stage.taken(), stage.hellos) == ([["change", "1", "text", "typed meanwhile"]], 2)


async def test_a_tap_copies_at_once_and_a_file_downloads(staged):
    stage, page = await staged('<button class="button" data-copy="panda-1">Copy</button><input id="to">')
    stage.silent = True
    await page.locator("[data-copy]").click()
    await page.locator("#to").press("Control+v")
    await expect(page.locator("#to")).to_have_value("panda-1")

    async with page.expect_download() as coming:
        stage.tell("download", "game.json", '{"name": "山田"}')
    download = await coming.value
    assert download.suggested_filename == "game.json"
    assert (await download.path()).read_text("utf-8") == '{"name": "山田"}'


async def test_the_seven_sounds_play_at_the_viewers_volume(staged):
    stage, page = await staged(button("roll"))
    await page.evaluate("""() => {
      window.played = [];
      const { connect } = AudioNode.prototype;
      AudioBufferSourceNode.prototype.connect = function (to) {
        played.push([this.buffer.length, to.gain.value]);
        return connect.call(this, to);
      };
    }""")
    await press(choice(page, "roll"))
    for volume, names in ((0, ["dice"]), (50, ["dice", "step", "money", "build", "card", "birth", "win"])):
        stage.tell("page", PAGE | {"volume": volume})
        for name in names:
            stage.tell("sound", name)
    await page.wait_for_function("() => played.length >= 7")
    lengths, gains = zip(*await page.evaluate("played"), strict=True)
    assert len(set(lengths)) == 7 and gains == (0.25,) * 7
