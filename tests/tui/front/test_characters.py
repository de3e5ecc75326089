from itertools import pairwise

import pytest

from engine import load_game
from engine.core.bots import TEMPERAMENTS
from engine.match import Match
from engine.record import Player
from tests.tui.driver import running
from tui.art.colours import contrast
from tui.art.themes import THEMES
from tui.kit.palette import Palette, parse_style, terminal_colour
from tui.kit.text import short_names
from tui.play.local import LocalSession
from tui.play.talk import QUIET_MOVES
from tui.players import characters
from tui.players.cast import Cast, local_name
from tui.players.characters import CHARACTERS, TOKENS
from tui.players.seating import seat_players
from tui.prefs.settings import settings
from tui.table.page import Table
from tui.words.glyphs import shown


def test_eight_characters_each_have_a_portrait_a_colour_and_lines_of_their_own():
    everyone = CHARACTERS.values()
    assert len({character.portrait.rows for character in everyone}) == 8
    assert len({terminal_colour(character.colour) for character in everyone}) == 8
    assert len({line for character in everyone for lines in character.talk.values() for line in lines}) == 48
    assert (
        {character.temperament for character in everyone} == set(characters.TEMPERAMENTS) == set(TEMPERAMENTS)
    )
    for character in everyone:
        assert [len(row) for row in character.portrait.rows] == [10] * 10
        assert set("".join(character.portrait.rows)) <= {".", *character.portrait.colours}


def test_eight_tokens_differ_from_each_other_and_from_a_house_even_in_ascii():
    settings.override(ascii=True)
    plain = {shown(token.shape) for token in TOKENS.values()}
    assert len(plain - {shown("⌂")}) == 8 and "".join(plain).isascii()


@pytest.mark.parametrize("theme", THEMES)
def test_every_name_and_token_can_be_read_in_every_theme(theme):
    cast = Cast([Player(name="A", character=name) for name in CHARACTERS])
    for seat in range(8):
        for line in (cast.shape(seat), cast.token(seat)):
            ink, background = parse_style(line.spans[0][1])
            style = Palette(theme).style(ink, background or "ground")
            if theme == "terminal":
                assert style.color.name != style.bgcolor.name or style.color.is_default
            else:
                assert contrast(style.color.name, style.bgcolor.name) >= 3.5


def test_players_who_want_the_same_looks_are_still_told_apart():
    wishes = [(None, None), ("robot", "disc"), ("robot", "disc"), ("dragon", "hat"), ("owl", "peak")]
    cast = Cast([Player(name="A", character=character, token=token) for character, token in wishes])
    assert len({cast.colour(seat) for seat in range(5)}) == len({str(cast.shape(s)) for s in range(5)}) == 5
    assert (cast.colour(1), str(cast.shape(4))) == (CHARACTERS["robot"].colour, "▲")
    assert [cast.portrait(seat) is not None for seat in range(5)] == [False, True, True, False, True]


def test_a_numbered_name_keeps_its_number_in_a_narrow_place():
    cast = Cast([Player(name="Player 2"), Player(name="Playwright 2")])
    assert [str(short_names(cast.label(seat), 7)) for seat in (0, 1)] == ["● P2", "▲ Playwr…"]
    settings.override(language="ja")
    assert [str(short_names(cast.label(0), cells)) for cells in (8, 12)] == ["● 2P", "● プレイヤー2"]


def test_the_programs_own_names_follow_the_language_and_peoples_do_not():
    cast = Cast([Player(name="Sage", kind="cpu", character="owl"), Player(name="Sage", character="owl")])
    settings.override(language="ja")
    assert (cast.name(0), cast.name(1), local_name("Player 2")) == ("セージ", "Sage", "プレイヤー2")
    settings.override(language="en")
    assert (local_name("セージ", "owl"), local_name("プレイヤー2")) == ("Sage", "Player 2")
    assert local_name("{number}") == "{number}"


@pytest.mark.parametrize(("game", "options"), [("metropolis", {"max_rounds": 15}), ("zooloretto", {})])
def test_cpus_greet_remark_sparingly_and_the_winner_has_the_last_word(game, options):
    settings.override(table_talk=True)
    match = Match.new(load_game(game), seat_players(["cpu:easy"] * 3), options, seed=3)
    session, spoken = LocalSession(match, None), []
    session.speak = lambda seat, words: spoken.append((len(match.history), seat, str(words())))
    while not match.over:
        for event in match.play(match.next_move()):
            session.event_told(len(match.history) - 1, event)
    moods = [
        next(mood for mood, lines in session.narrator.cast.character(seat).talk.items() if words in lines)
        for _moves, seat, words in spoken
    ]
    assert (moods[0], moods[-1], spoken[-1][1]) == ("hello", "won", match.result.winners[0])
    assert moods[1:-1] and set(moods[1:-1]) <= {"glad", "sore"}
    assert all(later[0] - earlier[0] >= QUIET_MOVES for earlier, later in pairwise(spoken[:-1]))


@pytest.mark.parametrize("on", [True, False])
async def test_table_talk_goes_into_the_log_unless_it_is_turned_off(on):
    settings.override(table_talk=on)
    match = Match.new(load_game("zooloretto"), seat_players(["Player 1", "cpu:easy"]), seed=1)
    async with running(Table(LocalSession(match, None))) as user:
        await user.press("enter", "d", "g")
        assert ("▲ Sage: “No need to hurry." in user.text) is on
