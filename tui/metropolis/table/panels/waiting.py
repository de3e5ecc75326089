"""What is shown while nobody here is asked."""

from collections.abc import Sequence

from tui.kit.canvas import Canvas
from tui.metropolis.table.panels.auction import WatchAuctionPanel
from tui.metropolis.table.panels.base import BoardView, MetropolisPanel
from tui.metropolis.table.panels.debt import WatchDebtPanel
from tui.metropolis.table.panels.opening import DealtPanel, OrderPanel
from tui.metropolis.table.result import CountPanel
from tui.play.questions import Choice
from tui.table.view import TablePanel
from tui.words.i18n import N_, _
from tui.words.line import Words, styled

_DOING = {
    "buy": N_("{seat:player} may buy {square:square}."),
    "settle": N_("{seat:player} is raising the cash for {square:square}."),
    "offer": N_("{seat:player} is weighing an offer."),
}


class WatchTurnPanel(MetropolisPanel):
    def title(self) -> Words:
        game = self.game
        return (
            _("The game is over.")
            if game.phase == "over"
            else self.say("{seat:player}'s turn", seat=game.turn)
        )

    def lines(self) -> Sequence[Words]:
        table, game = self.table, self.game
        if speech := self.speech():
            return speech
        lines: list[Words] = []
        at_rest = table.match.state is game.state
        holder = table.match.floor_holder if at_rest else None
        if holder is not None:
            lines.append(self.say("{seat:player} has the floor.", seat=holder))
        elif game.phase in _DOING:
            lines.append(self.say(_DOING[game.phase], seat=game.to_act, square=game.for_sale))
        elif at_rest and (person := table.match.person_to_act) not in (None, *table.session.seats):
            lines.append(self.say("Waiting for {seat:player}.", seat=person))
        if waiting := [seat for seat in self.view.asker.waiting if seat != holder]:
            stop = self.say("The table will stop for {seats:players}.", seats=waiting)
            lines.append(styled(stop, "gold"))
        elif table.session.own_seats and not (table.session.seats or table.session.resting):
            lines.append(styled(_("You are out of the game, and can watch the rest."), "dim"))
        elif table.session.seats and not lines and game.turn not in table.session.seats:
            lines.append(styled(_("To build or trade before the next roll, ask for the floor."), "dim"))
        return lines or [styled(_("Any key skips the animation."), "dim")] * (
            not (at_rest or table.session.asleep)
        )

    def buttons(self) -> list[Choice]:
        return [*self.table.session.side_choices(), *self.table.skipping(), *self.view.asker.floor_choices()]


class WaitingPanel(TablePanel):
    """Stands for whichever panel follows the flow that is going on."""

    colour, grows = "faint", True

    def __init__(self, view: BoardView) -> None:
        super().__init__(view.table)
        self.view = view

    def follow(self) -> MetropolisPanel:
        view, game = self.view, self.view.game
        kind: type[MetropolisPanel] = WatchTurnPanel
        if view.motion.counted is not None:
            kind = CountPanel
        elif game.phase == "order":
            kind = OrderPanel
        elif game.phase == "deal":
            kind = DealtPanel
        elif game.auction:
            kind = WatchAuctionPanel
        elif game.debt:
            kind = WatchDebtPanel
        self.large, self.help_topic = kind.large, kind.help_topic
        return kind(view)

    def title(self) -> Words:
        return self.follow().title()

    def size(self, width: int, height: int) -> tuple[int, int]:
        return self.follow().size(width, height)

    def draw(self, canvas: Canvas) -> None:
        self.follow().draw(canvas)
