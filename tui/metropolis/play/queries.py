"""What the board shows at a glance, in words."""

from itertools import groupby

from engine.core.errors import GameError
from engine.core.protocols import Seat
from metropolis import GROUPS, SQUARES, View
from metropolis.model.board import HOTEL
from tui.metropolis.play.cards import costs, rent_words, square_purpose
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.names import bank_stock, colour_name, houses_name, pardon_name, square_name
from tui.metropolis.play.situation import by_group, ownership, squares_ahead
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded
from tui.words.wording import listed, money, say


def deed_words(game: View, square: int) -> Line:
    """Its name, with its buildings or its mortgage."""
    deed = game.deed(square)
    if not (deed.mortgaged or deed.houses):
        return square_name(square)
    note = (
        _("mortgaged") if deed.mortgaged else _("Hotel") if deed.houses == HOTEL else houses_name(deed.houses)
    )
    return Line(square_name(square), " (", note, ")")


def _by_colour(game: View, deeds: list[int]) -> list[Words]:
    lines: list[Words] = []
    for group, squares in groupby(by_group(deeds), lambda square: str(SQUARES[square].group)):
        names = [deed_words(game, square) for square in squares]
        share = {"group": colour_name(group), "count": len(names), "all": len(GROUPS[group])}
        lines.append(say("{group}, {count} of {all}: {deeds}.", **share, deeds=listed(names)))
    return lines


class Queries:
    def __init__(self, asker: FloorAsker) -> None:
        self.asker, self.narrator = asker, asker.narrator

    def all(self) -> list[Choice]:
        query = self.asker.query
        return [
            query(N_("me"), N_("your cash and deeds"), lambda seat, _text: self.player(seat)),
            query(N_("player"), N_("a rival's; add a name"), self._rivals, asks=True),
            query(N_("ahead"), N_("where each roll would take you"), self._ahead, asks=True),
            query(N_("square"), N_("a square, by its name or number"), self._square, asks=True),
            query(N_("bank"), N_("the deeds and buildings that are left"), self._bank),
        ]

    def _standing(self, seat: Seat) -> Line:
        player = self.asker.game.player(seat)
        if not player.playing:
            return self.narrator.say("{seat:player} is bankrupt.", seat=seat)
        template = (
            N_("{seat:player} has {cash:money}, and is in {jail}.")
            if player.jailed
            else N_("{seat:player} has {cash:money}, and is at {at:square}.")
        )
        return self.narrator.say(template, **player._asdict())

    def player(self, seat: Seat) -> list[Words]:
        game, player = self.asker.game, self.asker.game.player(seat)
        lines: list[Words] = [self._standing(seat)]
        if not game.lapped(seat):
            lines.append(
                self.narrator.say("{seat:player} must go round the board once before buying.", seat=seat)
            )
        if player.cards:
            lines.append(say("Holds {list}.", list=listed([*map(pardon_name, player.cards)])))
        return lines + (_by_colour(game, [*player.deeds]) or [_("No deeds.")])

    def _rivals(self, seat: Seat, name: str) -> list[Words]:
        if name:
            return self.player(self.asker.seat_named(name, seat))
        return [self._standing(other) for other in self.asker.game.order if other != seat]

    def _ahead(self, seat: Seat, name: str) -> list[Words]:
        game, seat = self.asker.game, self.asker.seat_named(name, seat)
        lines: list[Words] = []
        for total, square in squares_ahead(game, seat).items():
            printed, owner, _houses, _mortgaged = game.deed(square)
            note: Words = money(printed.amount) if printed.kind == "tax" else ""
            if owner is not None:
                rent = N_("yours") if owner == seat else N_("{rent:money} to {owner:player}")
                note = self.narrator.say(rent, rent=game.rent(square, total), owner=owner)
            elif printed.group:
                note = say("for sale at {price:money}", price=printed.price)
            lines.append(Line(total, ": ", Line.join(_(", "), filter(None, [square_name(square), note]))))
        return lines

    def _square(self, seat: Seat, name: str) -> list[Words]:
        game = self.asker.game
        names = [folded(str(square_name(square))) for square in range(len(SQUARES))]
        found = [square for square, full in enumerate(names) if name in (full, str(square))]
        found = found or [square for square, full in enumerate(names) if name in full]
        if not name:
            found = [game.player(seat).at if game.for_sale is None else game.for_sale]
        if not found:
            raise GameError(N_("No square is called {name:quoted}."), name=name)
        if len({names[square] for square in found}) > 1:
            return [Line.join("; ", [Line(square, " ", square_name(square)) for square in found])]
        printed = SQUARES[square := found[0]]
        heading = say("{name}, square {number}.", name=deed_words(game, square), number=square)
        if not printed.group:
            return [Line(heading, " ", square_purpose(game, square))]
        figures = [(_("Price"), money(printed.price)), *map(rent_words, game.rent_table(square))]
        figures += costs(square)
        return [
            Line(heading, " ", ownership(self.narrator, game, square)),
            Line(colour_name(printed.group), ": ", Line.join("; ", [Line.join(" ", it) for it in figures])),
        ]

    def _bank(self, _seat: Seat, _text: str) -> list[Words]:
        game = self.asker.game
        unsold = [it.square for it in SQUARES if it.group and game.deed(it.square).owner is None]
        pot = [] if game.pot is None else [say("The pot now holds {pot:money}.", pot=game.pot)]
        return [*_by_colour(game, unsold), bank_stock(game), *pot]
