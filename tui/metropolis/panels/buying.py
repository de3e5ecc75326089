"""An unowned deed: buy it, or put it up for auction."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import GROUPS, SQUARES, View, moves
from tui.kit.keys import CONFIRM, Action, Key
from tui.kit.text import Line, Words, styled
from tui.kit.wording import say
from tui.metropolis.holdings import completer, fellow_owners
from tui.metropolis.names import colour_name
from tui.metropolis.panels.base import CityPanel
from tui.prefs.i18n import N_, _

if TYPE_CHECKING:
    from tui.metropolis.view import MetropolisView
    from tui.players.cast import Cast

AUCTION = Key("metropolis.auction", "a", N_("Put up for auction"))


def rest_of_group(game: View, cast: "Cast", square: int) -> Line:
    owners = fellow_owners(game, square)
    holders = [
        Line(
            _("the bank") if seat is None else cast.label(seat, 24 // len(owners)), f" ×{count}" * (count > 1)
        )
        for seat, count in owners.items()
    ]
    group = colour_name(str(SQUARES[square].group))
    return say("Rest of {group}: {holders}", group=group, holders=Line.join(_(", "), holders))


def stakes(panel: CityPanel, square: int, buyer: Seat | None) -> Line | None:
    """If one player lacks only this lot of its colour: what it means for the buyer."""
    colour, seat = SQUARES[square].colour, completer(panel.game, square)
    if seat is None:
        return None
    if seat == buyer:
        return styled(panel.say("★ This completes {colour:colour}!", colour=colour), "bold")
    return styled(
        panel.say("{seat:player} needs it to complete {colour:colour}.", seat=seat, colour=colour), "gold"
    )


class BuyingPanel(CityPanel):
    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        self.seat, self.deed = seat, SQUARES[self.game.player(seat).at]

    def title(self) -> Words:
        return self.say("{seat:player}: buy {square:square}?", seat=self.seat, square=self.deed.square)

    def lit(self) -> Collection[int]:
        return GROUPS[str(self.deed.group)]

    def card_preview(self) -> View:
        buy = moves.Buy(self.seat)
        return View(self.state.apply(buy)) if self.state.is_legal(buy) else self.game

    def lines(self) -> Sequence[Words]:
        left = self.game.player(self.seat).cash - self.deed.price
        holders = stakes(self, self.deed.square, self.seat) or rest_of_group(
            self.game, self.cast, self.deed.square
        )
        if refusal := self.why_not(moves.Buy(self.seat)):
            return [holders, styled(refusal, "bad")]
        if left < 0:
            short = self.say("You are {short:money} short, and would have to mortgage.", short=-left)
            return [holders, styled(short, "gold")]
        return [holders, self.say("You would have {left:money} left.", left=left)]

    def buttons(self) -> list[Action]:
        label, auction = self.say("Buy for {price:money}", price=self.deed.price), moves.Auction(self.seat)
        buy = self.move_action(CONFIRM, moves.Buy(self.seat), label, _("buy"))
        if buy.why_not is not None:
            return [self.move_action(CONFIRM, auction, _(AUCTION.name))]
        return [buy, self.move_action(AUCTION, auction, brief=_("auction"))]

    def actions(self) -> list[Action]:
        buttons = self.buttons()
        if len(buttons) == 1:
            buttons.append(self.move_action(AUCTION, moves.Auction(self.seat)))
        return buttons
