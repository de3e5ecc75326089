"""The board and deck files, and the sentences."""

import json
from runpy import run_path
from string import Formatter

import pytest

from engine import BadSetup
from engine.core import data
from engine.core.phrases import pieces
from metropolis import DECKS, SQUARES, refusals
from metropolis.coach import remarks
from metropolis.formats.vocabulary import VOCABULARY
from metropolis.model import board

FOLDER = data.RULES_FOLDER / "metropolis"
BOARD = (FOLDER / "board.json").read_text(encoding="utf-8")


@pytest.fixture
def board_file(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "RULES_FOLDER", tmp_path)
    (tmp_path / "metropolis").mkdir()
    return tmp_path / "metropolis" / "board.json"


@pytest.mark.parametrize("name", ["board.json", "decks.json"])
def test_the_shipped_files_fit_their_schemas(name):
    assert data.check_figures("metropolis", name, json.loads((FOLDER / name).read_bytes())) is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"price": 60, ', "", "squares.1: This entry must have exactly the keys"),
        ('"price": 60', '"price": "60"', "squares.1.price must be a whole number, not the text"),
        ('"colour": "brown"', '"colour": "beige"', "has no house cost"),
        ('"squares": [', '"squares": ', "not valid JSON at line"),
    ],
)
def test_a_damaged_board_is_refused_with_the_file_and_the_place(board_file, old, new, cause):
    board_file.write_text(BOARD.replace(old, new, 1))
    with pytest.raises(BadSetup, match=rf"board\.json.*{cause}"):
        run_path(board.__file__)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_resaved_board_reads_the_same(board_file, encoding):
    board_file.write_text(BOARD, encoding=encoding, newline="\r\n")
    assert run_path(board.__file__)["SQUARES"] == SQUARES


def test_a_deck_cannot_hold_one_id_twice():
    decks = json.loads((FOLDER / "decks.json").read_bytes())
    decks["chest"].append(decks["chest"][0])
    with pytest.raises(BadSetup, match="in two places"):
        data.check_figures("metropolis", "decks.json", decks)


def test_lifting_costs_a_tenth_more_rounded_up():
    assert [SQUARES[square].lift_cost for square in (1, 12, 37, 39)] == [33, 83, 193, 220]


def test_every_card_states_its_own_figures():
    for card in (card for deck in DECKS.values() for card in deck.values()):
        text = "".join(map(str, pieces(card.text, card._asdict(), VOCABULARY)))
        assert all(str(amount) in text for amount in (card.amount, card.house, card.hotel) if amount)
        assert card.effect != "advance" or SQUARES[card.square].name in text


@pytest.mark.parametrize("base", [refusals.Reason, remarks.Comment])
def test_every_sentence_uses_exactly_its_fields(base):
    for kind in base.__subclasses__():
        named = {name: spec for _, name, spec, _ in Formatter().parse(kind.template) if name}
        assert named.keys() == set(kind.__match_args__), kind
        assert set(named.values()) <= {"", *VOCABULARY}, kind
