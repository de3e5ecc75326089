import re

import pytest

from engine.core.facts import Event
from tests.tui.driver import local_table
from tests.tui.zooloretto.positions import PAIR, table_at
from tui.kit.text import width_of
from tui.prefs.settings import settings
from tui.zooloretto.play import art
from tui.zooloretto.play.tiles import LOOKS
from tui.zooloretto.table.chips import chip
from zooloretto import KIND, events


def test_a_turn_reads_as_whole_sentences():
    moves = ["0 take 1", "0 place panda:f e0", "0 place barrow e1", "1 buy 0 camel e2", "1 take 2"]
    table = table_at(PAIR, [*moves, "1 place elephant barn"])
    book = table.session.logbook
    assert [str(it.line) for it in book.story(6)] == [
        "● Ada took truck 2: female panda to enclosure 1; fruit barrow to enclosure 2.",
        "A young panda was born to ● Ada in enclosure 1.",
        "● Ada filled enclosure 1 with pandas.",
        "▲ Ben paid $2 for a camel from ● Ada, now in enclosure 3.",
        "▲ Ben took truck 3: elephant to the barn.",
        "Nobody took truck 1, so it left with a coin.",
        "Round 5 begins with ▲ Ben.",
    ]
    assert [str(line) for index in range(6) for line in book.sentences(index)] == [
        "● Ada took truck 2: a fruit barrow and a female panda.",
        "● Ada put the female panda in enclosure 1.",
        "A young panda was born to ● Ada in enclosure 1.",
        "● Ada filled enclosure 1 with pandas.",
        "● Ada opened the fruit barrow beside enclosure 2.",
        "▲ Ben paid the bank $1.",
        "▲ Ben paid ● Ada $1.",
        "▲ Ben bought a camel from ● Ada for enclosure 3.",
        "▲ Ben took truck 3: an elephant.",
        "▲ Ben put the elephant in the barn.",
        "Nobody took truck 1, so it left with a coin.",
        "Round 5 begins with ▲ Ben.",
    ]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_event_and_move_of_whole_games_is_put_into_words(language):
    settings.override(language=language)
    told, verbs = set(), set()
    for seed, level in enumerate(["random", "random", "random", "easy"]):
        table = local_table("zooloretto", [f"cpu:{level}"] * 2, options={"boxed": True}, seed=seed)
        table.match.run()
        for state, move in table.match.history:
            lines = {type(event): table.narrator.event(event) for event in state.step(move)[1]}
            told |= {kind for kind, line in lines.items() if line}
            verbs.add(move.verb)
            for line in [table.narrator.move(state, move), *filter(None, lines.values())]:
                words = str(line).replace("Ada", "").replace("Ben", "")
                assert not re.search(r"[a-z]" if language == "ja" else r"[{}]|:\w|\be\d", words), words
    kinds = {kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    assert kinds - told == {events.TurnBegan}
    assert len(verbs) == 11


@pytest.mark.parametrize("looks", [{}, {"language": "ja"}, {"ascii": True}, {"currency": "CHF"}], ids=str)
def test_every_tile_has_a_chip_of_its_own(looks):
    settings.override(**looks)
    assert {width_of(chip(tile)) for tile in KIND} == {3}
    assert len({str(chip(tile)) for tile in KIND}) == len(KIND)


def test_every_kind_has_its_own_colour_and_pictures():
    kinds = set(KIND.values())
    assert len({LOOKS[kind].colour for kind in kinds}) == len(kinds)
    for pictures, size in ((art.LARGE, (12, 8)), (art.SMALL, (8, 6))):
        assert len({pictures[kind] for kind in kinds}) == len(kinds)
        assert {(len(row), len(rows)) for rows in pictures.values() for row in rows} == {size}
        assert set("".join(row for rows in pictures.values() for row in rows)) <= {".", *art.COLOURS}
