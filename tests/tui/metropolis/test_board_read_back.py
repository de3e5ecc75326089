"""Random positions are drawn, and then read back from the cells as a player would read them."""

import re
from random import Random

import pytest

from metropolis import SQUARES
from metropolis.model.board import HOTEL, JAIL
from tests.tui.driver import running
from tests.tui.metropolis.positions import SCENES, table
from tui.kit.canvas import Canvas
from tui.metropolis.table.short_names import short_name
from tui.prefs.settings import settings

SHAPES = "●▲■◆★▼"
CROWD = re.compile(rf"([\[(╫])([{SHAPES}]+)(\+\d?)?[\])╫]")
PLACES = [square for square, printed in enumerate(SQUARES) if printed.kind != "go-to-jail"]


def random_position(random):
    seats, deeds = random.randint(2, 6), {}
    houses_left, hotels_left = 32, 12
    for group in dict.fromkeys(printed.group for printed in SQUARES if printed.group):
        squares = [square for square, printed in enumerate(SQUARES) if printed.group == group]
        owner, level = random.randrange(seats), random.randint(0, HOTEL)
        needs = (0, len(squares)) if level == HOTEL else (level * len(squares), 0)
        lots = SQUARES[squares[0]].kind not in ("railroad", "utility")
        if lots and level and needs[0] <= houses_left and needs[1] <= hotels_left and random.random() < 0.7:
            houses_left, hotels_left = houses_left - needs[0], hotels_left - needs[1]
            deeds |= {square: {"owner": owner, "houses": level, "mortgaged": False} for square in squares}
            continue
        for square in squares:
            if random.random() < 0.8:
                deeds[square] = {
                    "owner": random.randrange(seats),
                    "houses": 0,
                    "mortgaged": random.random() < 0.4,
                }
    # A few places for everyone, so that crowds are common.
    places = [
        random.choice([JAIL, *deeds, *PLACES[:: random.randint(1, 9)]]) for _ in range(random.randint(1, 3))
    ]
    places += [JAIL] * (random.random() < 0.3)
    players = [{"cash": random.randint(0, 12_000), "at": random.choice(places)} for _ in range(seats)]
    for player in players:
        if player["at"] == JAIL and random.random() < 0.6:
            player["jail"] = 0
    return {
        "round": 9,
        "turn": random.randrange(seats),
        "players": players,
        "deeds": {str(square): deed for square, deed in deeds.items()},
    }


def squares_on_screen(user):
    sheet = user.sheet
    layout = user.page.view.layout(Canvas(sheet).sub(0, 1, height=sheet.height - 2 - sheet.upright))
    return [
        "\n".join("".join(row[x : x + w]) for row in sheet.chars[y + 1 : y + 1 + h])
        for x, y, w, h in layout.squares
    ]


def read_deed(text):
    text = CROWD.sub(" ", text)
    if not (owners := re.findall(f"[{SHAPES}]", text)):
        return None
    (owner,) = owners
    count = re.search(r"⌂(\d+)", text)
    houses = HOTEL if re.search("HOTEL|ﾎﾃﾙ|⌂H", text) else int(count[1]) if count else text.count("⌂")
    return {"owner": SHAPES.index(owner), "houses": houses, "mortgaged": bool(re.search("mtg|抵当|✗", text))}


def check(user, position):
    squares, players, viewer = squares_on_screen(user), position["players"], position["turn"]
    assert user.sheet.overflow == [] and len(squares) == len(SQUARES), user.text
    read = {str(square): deed for square, text in enumerate(squares) if (deed := read_deed(text))}
    assert read == position["deeds"], user.text
    seen = {}
    for square, text in enumerate(squares):
        for bracket, shapes, more in CROWD.findall(text):
            here = [it for it in players if it["at"] == square and ("jail" in it) == (bracket == "╫")]
            hidden = len(here) - len(shapes)
            assert more in (("+", f"+{hidden}") if hidden else ("",)), user.text
            assert bracket == "╫" or (bracket == "[") == (SHAPES[viewer] in shapes), user.text
            seen |= {SHAPES.index(shape): (square, bracket == "╫") for shape in shapes}
    assert viewer in seen and {at for at, _held in seen.values()} == {it["at"] for it in players}, user.text
    assert seen == {seat: (players[seat]["at"], "jail" in players[seat]) for seat in seen}, user.text


@pytest.mark.parametrize("colourless", [False, True])
@pytest.mark.parametrize("seed", range(12))
async def test_the_cells_tell_the_position(seed, colourless, monkeypatch):
    if colourless:
        monkeypatch.setenv("NO_COLOR", "1")
    position = random_position(Random(2 * seed + colourless))
    async with running(table(position)) as user:
        for size in ((44, 32), (44, 48), (80, 24), (120, 40)):
            await user.resize(*size)
            for language in ("en", "ja"):
                settings.override(language=language)
                check(user, position)


@pytest.mark.parametrize("scene", SCENES)
async def test_no_panel_hides_the_viewer_unless_it_fills_a_narrow_window(scene):
    game, keys = SCENES[scene]()
    async with running(game) as user:
        await user.press(*keys.split())
        await user.resize(44, 32)
        viewer = game.session.own_seat
        square = game.state.at[viewer]
        if squares := squares_on_screen(user):
            assert any(SHAPES[viewer] in shapes for _, shapes, _ in CROWD.findall(squares[square])), user.text
        elif not user.text.splitlines()[1].startswith("━"):
            above = user.text.partition("━")[0]
            assert re.search(f"{SHAPES[viewer]} .*({short_name(square)}|in jail)", above), user.text
