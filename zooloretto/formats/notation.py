"""Reads a move from its text, in any letter case and spacing. `str(move)` writes it."""

from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

from engine.core.errors import BadNotation
from engine.core.phrases import N_
from engine.core.protocols import CHANCE
from zooloretto import moves
from zooloretto.model.tiles import KIND
from zooloretto.model.zoo import BARN, PLACES
from zooloretto.moves import Move

LONGEST_MOVE = 200
MOST_DIGITS = 2


def _number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= MOST_DIGITS):
        raise BadNotation(N_("{word:quoted} is not the number of a seat or a truck."), word=word)
    return int(word)


def _tile(word: str) -> str:
    if word not in KIND:
        raise BadNotation(N_("There is no tile called {word:quoted}."), word=word)
    return word


def _place(word: str) -> str:
    if word not in PLACES:
        raise BadNotation(
            N_("There is no place called {word:quoted}. The places are: {known:list}."),
            word=word,
            known=PLACES,
        )
    return word


# Each verb's constructor, the readers of its arguments, and an example.
_VERBS: dict[str, tuple[Callable[..., Move], tuple[Callable[[str], object], ...], str]] = {
    "draw": (moves.draw, (), "0 draw"),
    "tile": (moves.tile, (_tile,), "* tile zebra:m"),
    "load": (moves.load, (_number,), "0 load 1"),
    "take": (moves.take, (_number,), "0 take 2"),
    "place": (moves.place, (_tile, _place), "0 place panda:m e0"),
    "move": (moves.move, (_tile, _place), "0 move panda:f e1"),
    "shift": (moves.shift, (_tile, _place, _place), "0 shift kiosk e0 e1"),
    "swap": (moves.swap, (_place, _place), "0 swap e0 e2"),
    "buy": (moves.buy, (_number, _tile, _place), "0 buy 2 kiosk e1"),
    "discard": (moves.discard, (_tile,), "0 discard camel"),
    "expand": (moves.expand, (), "0 expand"),
}
_BARN_SWAP = (moves.swap, (_place, _place, _tile), "0 swap e0 barn panda")


def parse(text: str) -> Move:
    if not isinstance(text, str):
        raise BadNotation(N_("A move must be text, not {text:quoted}."), text=text)
    if len(text) > LONGEST_MOVE:
        raise BadNotation(N_("A move may be at most {most} characters long."), most=LONGEST_MOVE)
    return _parse(text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> Move:
    words = normalize("NFKC", text).lower().split()
    if len(words) < 2:
        raise _misshapen(text, "0 draw")
    actor, verb, *arguments = words
    if verb not in _VERBS:
        raise BadNotation(
            N_("There is no move called {verb:quoted}. The moves are: {known:list}."),
            verb=verb,
            known=list(_VERBS),
        )
    with_barn = verb == "swap" and BARN in arguments
    make, readers, example = _BARN_SWAP if with_barn else _VERBS[verb]
    if len(arguments) != len(readers) or (actor == CHANCE) != (verb == "tile"):
        raise _misshapen(text, example)
    if with_barn and arguments.index(BARN) != 1:
        raise _misshapen(text, example)
    seat = [] if actor == CHANCE else [_number(actor)]
    return make(*seat, *[read(word) for read, word in zip(readers, arguments, strict=True)])


def _misshapen(text: str, example: str) -> BadNotation:
    return BadNotation(
        N_("{text:quoted} is not a move. Write it like {example:quoted}."), text=text, example=example
    )
