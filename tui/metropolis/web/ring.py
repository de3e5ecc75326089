"""The forty squares, their cards, and the pawns on them."""

from collections.abc import Collection
from functools import lru_cache, partial
from typing import NamedTuple

from markupsafe import Markup
from rich.cells import cell_len

from metropolis import SQUARES, View
from tui.metropolis.play.cards import costs, rent_words, square_purpose
from tui.metropolis.play.names import rent_now
from tui.metropolis.play.skins import skin
from tui.metropolis.web.motion import Motion
from tui.players.cast import Cast
from tui.web.markup import render
from tui.words.line import Words
from tui.words.wording import money

SIDES = ("south", "west", "north", "east")


class Face(NamedTuple):
    """All that a square shows, so that every table that has the same one shares its markup."""

    square: int
    names: tuple[str, str]
    colour: str | None
    owner: tuple[str, str] | None
    """A shape and its colour."""
    houses: int
    mortgaged: bool
    amount: str
    lit: bool


def _width(name: str) -> float:
    """Roughly, in letters of a proportional font."""
    return cell_len(name) + sum(map(name.count, "mwMW")) / 2 - sum(map(name.count, "il")) / 4


@lru_cache(maxsize=8192)
def _square(face: Face) -> Markup:
    side, step = divmod(face.square, len(SQUARES) // len(SIDES))
    name, short = face.names
    longest = max(map(_width, name.split())) if name.isascii() else min(_width(name), 10)
    cells = f"short:{_width(short)};long:{longest}"
    place = SIDES[side] if step else "corner"
    kind = SQUARES[face.square].kind
    return render("metropolis/square.html", **face._asdict(), kind=kind, place=place, cells=cells)


def squares(game: View, cast: Cast, lit: Collection[int]) -> Markup:
    looks, prizes = skin(), {"go": game.rules.salary, "parking": game.pot}
    names, found = looks.names(), []
    owners = {seat: (str(cast.shape(seat)), cast.colour(seat)) for seat in game.order}
    for square in range(len(SQUARES)):
        printed, seat, houses, mortgaged = game.deed(square)
        price = printed.price or printed.amount or prizes.get(printed.kind)
        amount = rent_now(game, square) if seat is not None else money(price) if price else ""
        colour = looks.colour(printed.group) if printed.group else None
        owner = None if seat is None else owners[seat]
        face = Face(square, names[square], colour, owner, houses, mortgaged, amount, square in lit)
        found.append(_square(face))
    return Markup("".join(found))


_pawn = lru_cache(maxsize=8192)(partial(render, "metropolis/pawn.html"))


def pawns(game: View, cast: Cast, motion: Motion, mine: Collection[int], move: int) -> Markup:
    state, found = game.state, []
    for seat in game.playing:
        at, walk = state.at[seat], motion.walks.get(seat)
        crowd = [other for other in game.playing if state.at[other] == at]
        place = {"at": at, "slot": crowd.index(seat), "crowd": len(crowd), "walk": walk}
        looks = {"colour": cast.colour(seat), "shape": str(cast.shape(seat)), "mine": seat in mine}
        id = f"{seat}-{move}" if walk else seat
        found.append(_pawn(id=id, jailed=state.jail[seat] is not None, **place, **looks))
    return Markup("".join(found))


def square_card(game: View, square: int, foot: Words = "") -> Markup:
    printed, looks = SQUARES[square], skin()
    rents = [(it, *rent_words(it)) for it in game.rent_table(square)] if printed.group else []
    return render(
        "metropolis/card.html",
        printed=printed,
        skin=looks,
        rents=rents,
        costs=costs(square),
        words=foot if printed.group else square_purpose(game, square),
    )
