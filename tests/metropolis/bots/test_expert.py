"""What `expert` adds to `hard`."""

from engine import load_bot
from metropolis import GAME, moves
from tests.metropolis.bots.test_complaints import CROSSED
from tests.metropolis.positions import owned, play, position


def test_it_offers_out_of_turn_as_soon_as_a_deed_changes_hands():
    deeds = {square: deed for square, deed in CROSSED.items() if square != 19}
    state, history = position(deeds, players=4, at=[0, 14], turn=1), []
    for text in ("1 roll", "* dice 1 4", "1 buy"):
        history.append((state, GAME.parse(text)))
        state = play(state, text)
    expert = load_bot(GAME, "expert")
    assert state.turn == 2 and expert.choose(state, 0, history).to == 1
    assert load_bot(GAME, "hard").choose(state, 0, history) is None
    expert.silenced = frozenset({1})
    assert expert.choose(state, 0, history) is None


def test_it_makes_no_offer_out_of_turn_while_no_deed_moves():
    before = position(CROSSED | {5: owned(1)}, players=4, turn=1)
    history = [(before, moves.Roll(1)), (play(before, "1 roll"), moves.Dice(1, 4))]
    assert load_bot(GAME, "expert").choose(play(before, "1 roll", "* dice 1 4"), 0, history) is None
