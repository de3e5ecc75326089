"""Reads a move from its text, in any letter case and spacing."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from engine.core.errors import BadNotation
from engine.core.phrases import N_
from metropolis import moves
from metropolis.model.board import COLOURS, MOST_PLAYERS, SIZE
from metropolis.model.decks import DECK_NAMES, DECKS
from metropolis.moves import Bundle, Move

LONGEST_TEXT = 500
LARGEST_AMOUNT = 10**12


def _number(word: str, least: int, most: int) -> int:
    if not (word.isascii() and word.isdigit() and least <= int(word) <= most):
        raise BadNotation(
            N_("{word:quoted} must be a whole number from {least} to {most}."),
            word=word,
            least=least,
            most=most,
        )
    return int(word)


def _one_of(known: Collection[str]) -> Callable[[str], str]:
    def read(word: str) -> str:
        if word not in known:
            raise BadNotation(N_("{word:quoted} must be one of: {known:list}."), word=word, known=[*known])
        return word

    return read


def _seat(word: str) -> int:
    return _number(word, 0, MOST_PLAYERS - 1)


def _square(word: str) -> int:
    return _number(word, 0, SIZE - 1)


def _once_each(items: list[Any]) -> list[Any]:
    for item in items:
        if items.count(item) > 1:
            raise BadNotation(N_("{word:quoted} is named twice."), word=item)
    return items


def _bundle(word: str) -> Bundle:
    squares, cards, amounts = [], [], []
    for item in word.split(","):
        if item.startswith("card:"):
            cards.append(_READERS["DECK"](item.removeprefix("card:")))
        elif item.startswith("cash:"):
            amounts.append(_number(item.removeprefix("cash:"), 1, LARGEST_AMOUNT))
        else:
            squares.append(_square(item))
    _once_each([*squares, *cards, *["cash"] * len(amounts)])
    return Bundle(squares, cards, sum(amounts))


_READERS: dict[str, Callable[[str], Any]] = {
    "SEAT": _seat,
    "SEATS": lambda word: _once_each([_seat(part) for part in word.split(",")]),
    "SQUARE": _square,
    "DIE": lambda word: _number(word, 1, 6),
    "AMOUNT": lambda word: _number(word, 0, LARGEST_AMOUNT),
    "ITEMS": _bundle,
    "COLOUR": _one_of(COLOURS),
    "DECK": _one_of(DECK_NAMES),
    "CARD": _one_of({card: None for deck in DECKS.values() for card in deck}),
}

# Capitals stand for arguments, and every other word for itself.
_FORMS: dict[type[Move], str] = {
    moves.Dice: "* dice DIE DIE",
    moves.Draw: "* card CARD",
    moves.Deal: "* deed SQUARE",
    moves.Time: "* time",
    moves.Roll: "SEAT roll",
    moves.Bail: "SEAT bail",
    moves.Pardon: "SEAT pardon DECK",
    moves.Buy: "SEAT buy",
    moves.Auction: "SEAT auction",
    moves.Bid: "SEAT bid AMOUNT",
    moves.Pass: "SEAT pass",
    moves.Pay: "SEAT pay",
    moves.Build: "SEAT build SQUARE",
    moves.Sell: "SEAT sell SQUARE",
    moves.Raze: "SEAT raze COLOUR",
    moves.Mortgage: "SEAT mortgage SQUARE",
    moves.Unmortgage: "SEAT unmortgage SQUARE",
    moves.Offer: "SEAT offer SEAT give ITEMS get ITEMS",
    moves.Accept: "SEAT accept",
    moves.Decline: "SEAT decline",
    moves.Appeal: "SEAT appeal",
    moves.Pledge: "SEAT pledge give ITEMS get ITEMS",
    moves.Rescue: "SEAT rescue SEATS",
    moves.Bankrupt: "SEAT bankrupt",
}
_KINDS = {kind.verb: kind for kind in _FORMS}


def _read(words: list[str]) -> Move:
    if len(words) < 2:
        raise BadNotation(N_('A move is a seat and a verb, such as "0 roll".'))
    kind = _KINDS[_one_of(_KINDS)(words[1])]
    form = _FORMS[kind].split()
    pairs = list(zip(form, words, strict=False))
    if len(words) != len(form) or any(part != word for part, word in pairs if part not in _READERS):
        raise BadNotation(N_("This move is written {form:quoted}."), form=_FORMS[kind])
    return kind(*[_READERS[part](word) for part, word in pairs if part in _READERS])


@lru_cache(maxsize=4096)
def _parse(text: str) -> Move:
    spaced = " ".join(normalize("NFKC", text).lower().split())
    try:
        return _read(re.sub(" ?([,:]) ?", r"\1", spaced).split())
    except BadNotation as cause:
        raise BadNotation(N_("{text:quoted} is not a move: {cause}"), text=text, cause=cause) from None


def parse(text: str) -> Move:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise BadNotation(N_("A move is text of at most {most} characters."), most=LONGEST_TEXT)
    return _parse(text)
