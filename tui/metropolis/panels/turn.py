"""Between turns: rolling, leaving jail, and holding the floor."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import moves
from metropolis.model.board import BAIL, SIZE
from tui.kit.keys import CONFIRM, YES, Action, Key
from tui.kit.text import Words, styled
from tui.metropolis.panels.assets import AssetsPanel
from tui.metropolis.panels.base import ASSETS, TRADE, CityPanel
from tui.metropolis.panels.trade import TradePanel
from tui.prefs.i18n import N_, _

if TYPE_CHECKING:
    from tui.metropolis.view import MetropolisView

PARDON = Key("metropolis.pardon", "c", N_("Use a pardon card"))

TOTALS = range(2, 13)


class TurnPanel(CityPanel):
    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        self.seat = seat
        self.may_build = seat in self.game.builders

    def title(self) -> Words:
        return self.say("{seat:player}: your move", seat=self.seat)

    def lines(self) -> Sequence[Words]:
        player = self.game.player(self.seat)
        where = self.say("You are at {at:square} with {cash:money}.", at=player.at, cash=player.cash)
        return [where, *self.outlook(), *self.news()][-2:]

    def outlook(self) -> list[Words]:
        """The dearest rent that the dice could bring, so that a player knows what to keep in hand."""
        game, player = self.game, self.game.player(self.seat)
        ahead = {total: (player.at + total) % SIZE for total in TOTALS}
        rents = [
            (game.rent(square, total), square)
            for total, square in ahead.items()
            if game.deed(square).owner not in (None, self.seat)
        ]
        rent, square = max(rents, default=(0, 0))
        if not rent:
            return []
        words = self.say("Dearest rent ahead: {rent:money} at {square:square}.", rent=rent, square=square)
        return [styled(words, "gold" if rent > player.cash else "dim")]

    def news(self) -> list[Words]:
        building = [styled(_("You can build now."), "bold good")] if self.may_build else []
        return [*self.speech(), *building]

    def business(self) -> list[Action]:
        return [
            Action(ASSETS, lambda: AssetsPanel(self.view, self.seat).open(), brief=_("assets")),
            Action(TRADE, lambda: TradePanel(self.view, self.seat).open(), brief=_("trade")),
        ]

    def roll(self, label: Words) -> Action:
        """Rolling gives up the chance to build, so a held key must not do it when there is one."""
        return Action(CONFIRM, self._roll, label, commits=self.may_build)

    def _roll(self) -> None:
        self.table.submit(moves.Roll(self.seat))

    def buttons(self) -> list[Action]:
        return [self.roll(_("Roll")), *self.business()]


class AgainPanel(TurnPanel):
    def lines(self) -> Sequence[Words]:
        warning = [styled(_("Doubles a third time would mean jail."), "bad")] if self.game.doubles > 1 else []
        return [_("Doubles: you roll again."), *(warning or self.outlook())]

    def buttons(self) -> list[Action]:
        return [self.move_action(CONFIRM, moves.Roll(self.seat), _("Roll again"), commits=False)]


class JailPanel(TurnPanel):
    help_topic = "jail"

    def title(self) -> Words:
        return self.say("{seat:player}: in jail", seat=self.seat)

    def lines(self) -> Sequence[Words]:
        tries = self.view.narrator.say_n(
            "{count} try left for doubles. If it fails, you pay {bail:money}.",
            "{count} tries left for doubles. If all fail, you pay {bail:money}.",
            self.game.player(self.seat).tries_left,
            bail=BAIL,
        )
        return [tries, *self.news()]

    def buttons(self) -> list[Action]:
        bail = self.move_action(YES, moves.Bail(self.seat), self.say("Pay {price:money}", price=BAIL))
        cards = self.game.player(self.seat).cards[:1]
        pardons = [self.move_action(PARDON, moves.Pardon(self.seat, deck)) for deck in cards]
        return [Action(CONFIRM, self._roll, _("Roll for doubles"), commits=True), bail, *pardons]

    def actions(self) -> list[Action]:
        return [*self.buttons(), *self.business()]


class FloorPanel(TurnPanel):
    help_topic = "building"

    def title(self) -> Words:
        return self.say("{seat:player}: you have the floor", seat=self.seat)

    def lines(self) -> Sequence[Words]:
        return [*self.news(), self.say("The table waits before {seat:player} rolls.", seat=self.game.turn)]

    def buttons(self) -> list[Action]:
        play_on = partial(self.table.give_up_floor, self.seat)
        return [Action(CONFIRM, play_on, _("Play on"), commits=True), *self.business()]


def turn_panel(view: "MetropolisView", seat: Seat) -> TurnPanel:
    game = view.game
    if game.phase == "again":
        return AgainPanel(view, seat)
    if seat != game.turn:
        return FloorPanel(view, seat)
    return (JailPanel if game.player(seat).jailed else TurnPanel)(view, seat)
