import io
import re
from collections import Counter
from functools import partial

import pytest

from tests.tui.driver import local_table
from tests.tui.metropolis.positions import deeds, midgame, table
from tui.plain.console import Console
from tui.plain.game import PlainFront
from tui.play.replay.exports import text_log
from tui.prefs.settings import settings
from tui.words.line import Line

SKY = {"players": [{"cash": 900}, {"cash": 900}], "deeds": deeds(0, 6, 8, 9)}
BUILDS = [f"0 build {square}" for square in (6, 8, 9)]
ARRIVAL = ["0 roll", "* dice 1 2"]
AUCTION = [*ARRIVAL, "0 auction", "0 bid 10", "1 bid 20", "0 pass"]


def story(at, **keys):
    return [str(it.line) for it in at.session.logbook.story(len(at.match.history), **keys)]


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        (BUILDS * 4, "● Ada built 12 houses on sky for $600."),
        (BUILDS * 5, "● Ada built 12 houses and 3 hotels on sky for $750."),
        ([*BUILDS * 5, "0 sell 6", "0 sell 8"], "● Ada sold 2 hotels on sky for $50."),
        (["0 mortgage 6", "0 mortgage 9"], r"● Ada mortgaged .+ and Canal Street for $110."),
        ([*ARRIVAL, "0 buy"], "● Ada reached .+ and bought it for $60."),
        ([*AUCTION[:-1]], "▲ Ben bid $20 for .+"),
        (AUCTION, "▲ Ben won .+ at auction for $20."),
    ],
)
def test_a_run_is_one_line(moves, told):
    lines = story(table(SKY, *moves))
    assert sum(bool(re.fullmatch(told.replace("$", r"\$"), line)) for line in lines) == 1, lines
    assert sum("$" in line for line in lines) == 1 + ("0 sell 6" in moves)


def test_the_full_log_keeps_every_step():
    at = table(SKY, *BUILDS * 4)
    assert text_log(at.match).count("built a house") == 12
    assert all("built a house" in str(*at.session.logbook.sentences(index)) for index in range(12))
    assert story(at, since=9) == ["● Ada built 3 houses on sky for $150."]


def test_chat_stands_at_its_move_and_breaks_no_run():
    at = table(SKY, *AUCTION)
    assert len(story(at)) == 3
    for index, words in ((5, "well done"), (3, "mine"), (-1, "hello"), (1, "nice")):
        at.session.logbook.note(index, partial(Line, words), chat=True)
    hello, _rolled, _reached, nice, mine, won, done = story(at)
    assert [hello, nice, mine, done] == ["hello", "nice", "mine", "well done"] and "won" in won


async def test_plain_joins_the_moves_of_a_cpu_that_arrive_one_by_one(monkeypatch):
    async def nothing_yet():
        return False

    at, out = table(SKY, seats=["cpu:easy", "human"]), io.StringIO()
    monkeypatch.setattr(at.session, "advance", nothing_yet)
    front = PlainFront(Console(io.StringIO(), out))
    front.begin(at.session)
    for move in [*BUILDS * 4, *ARRIVAL, "0 buy"]:
        at.match.play(at.match.game.parse(move))
        await front.game.catch_up()
    assert out.getvalue().count("built") == 1 and "Ada built 12 houses on sky for $600." in out.getvalue()


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
def test_whole_games_are_told_from_any_move_to_any_other(game, language, monkeypatch):
    settings.override(language=language)
    for seed, level in enumerate(["random", "easy"]):
        position = midgame() if game == "metropolis" else None
        at = local_table(game, [f"cpu:{level}"] * 4, position=position, seed=seed)
        at.match.run()
        book, length = at.session.logbook, len(at.match.history)
        for end in range(1, min(length, 400)):
            for passage in [*book.story(end, max(end - 3, 0)), *book.story(end, most=1)]:
                assert not re.search(r"[{}]|None", str(passage.line)), passage
        happened = [event for index in range(length) for event in at.match.events_at(index)]
        told = [event for passage in book.story(length) for event in passage.events]
        assert Counter(filter(at.narrator.event, told)) == Counter(filter(at.narrator.event, happened))

        read, events_at = [], at.match.events_at
        book.forget(at.match)
        monkeypatch.setattr(
            at.match, "events_at", lambda index, r=read, e=events_at: r.append(index) or e(index)
        )
        assert book.story(length, most=4) == book.story(length, most=4)
        assert len(read) == len(set(read)) < 60
