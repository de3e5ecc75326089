"""Takes the README's pictures from the running app: `uv run python docs/pictures/make.py`."""

import asyncio
import os
import tempfile
from itertools import count
from pathlib import Path

from engine import load_game
from engine.match import Match
from metropolis import LOTS
from tui.app.app import MeepleApp
from tui.play.local import LocalSession
from tui.players.seating import seat_players
from tui.prefs.settings import settings
from tui.replay.svg import sheet_svg
from tui.table.home import HomeTable

SIZE = (120, 40)


def a_city_worth_seeing(position):
    built = {deed["owner"] for deed in position["deeds"].values() if deed["houses"] >= 2}
    on_a_lot = position["players"][0]["at"] in LOTS
    return position["phase"] == "buy" and on_a_lot and len(built) >= 2 and not position["out"]


def a_zoo_worth_seeing(position):
    animals = sum(len(pen["animals"]) for pen in position["zoos"][0]["enclosures"])
    loaded = {tile.partition(":")[0] for truck in position["trucks"] for tile in truck or ()}
    return position["phase"] == "load" and animals >= 12 and len(loaded) >= 5


PICTURES = [("metropolis", 3, a_city_worth_seeing), ("zooloretto", 2, a_zoo_worth_seeing)]


def moment(game, cpus, wanted):
    """The first seeded game in which the first seat, played by a CPU so far, is asked in such a position."""
    for seed in count(1):
        match = Match.new(load_game(game), seat_players(["Player 1", *["cpu"] * cpus]), seed=seed)
        match.hand_over(0, "rest")
        while not match.over and len(match.history) < 1000:
            if match.state.to_act == 0 and wanted(match.state.position()):
                return match
            match.play(match.next_move())
    return None


async def picture(match):
    table = HomeTable(LocalSession(match, None))
    app = MeepleApp(table)
    async with app.run_test(size=SIZE) as pilot:
        while table.acting is None:
            await pilot.pause()
        app.paint()
        return sheet_svg(app.sheet_widget.sheet, match.game.title)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["MEEPLE_HOME"] = home
        settings.override(language="en", volume=0)
        for game, cpus, wanted in PICTURES:
            svg = asyncio.run(picture(moment(game, cpus, wanted)))
            Path(__file__).with_name(f"{game}.svg").write_text(svg, "utf-8")


if __name__ == "__main__":
    main()
