"""Provisional bankruptcy (M18): as everyone sees it, and as a helper answers."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, cast

from engine.core.protocols import Seat
from metropolis import State, View, moves
from metropolis.model.pending import Debt
from metropolis.view import Answer
from tui.kit.canvas import Canvas
from tui.kit.text import cut, pad, short_names
from tui.metropolis.play.situation import plight, what_is_owed
from tui.metropolis.table.panels.assets import AssetsPanel
from tui.metropolis.table.panels.base import ASSETS, TRADE, MetropolisPanel, fitted
from tui.metropolis.table.panels.cash_bar import CashSource, draw_raised
from tui.metropolis.table.panels.trade import TradePanel
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Words, styled
from tui.words.wording import signed_money

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView

_STATUS = {"waiting": N_("not asked yet"), "asked": N_("is being asked"), "answered": N_("no pledge")}


class WatchDebtPanel(MetropolisPanel):
    large = True
    colour = "bad"
    help_topic = "debt"

    def __init__(self, view: "MetropolisView") -> None:
        super().__init__(view)
        self.sufficient = self.game.sufficient_sets
        self.chosen = set(self.sufficient[0] if self.sufficient else ())
        """The helpers whose pledges count towards the bar."""

    @property
    def debt(self) -> Debt:
        debt = self.game.debt
        assert debt is not None
        return debt

    def title(self) -> Words:
        return _("Provisional bankruptcy")

    def size(self, width: int, height: int) -> tuple[int, int]:
        helpers = len(self.game.helpers)
        if not self.page.upright:
            return min(width, 72), min(helpers + 14, height)
        answers = (helpers + 1) * self.touch if self.debt.appealed or self.debt.pledges else 0
        return width, min(
            answers + len(self._wrapped(width)) + self.button_height(self.buttons(), width) + 8, height
        )

    def _rescuers(self) -> list[Seat]:
        """Whose pledges have been taken in this debt."""
        history = self.table.match.history
        earlier = (history[index] for index in reversed(range(self.table.session.shown)))
        in_debt = takewhile(lambda entry: View(cast(State, entry[0])).debt is not None, earlier)
        return [seat for _state, move in in_debt if isinstance(move, moves.Rescue) for seat in move.helpers]

    def _counted(self) -> list[Answer]:
        return [answer for answer in self.game.answers if answer.seat in self.chosen]

    def lit(self) -> Collection[int]:
        return [square for pledge in self.debt.pledges for square in pledge.get.squares]

    def draw(self, canvas: Canvas) -> None:
        game, debt = self.game, self.debt
        debtor, gap = game.player(debt.debtor), int(canvas.height > len(game.helpers) + 12)
        y = canvas.paragraph(0, what_is_owed(self.view.narrator, game), "bold")
        sources = [
            CashSource(_("cash"), debtor.cash, "good", "█"),
            CashSource(_("own assets"), game.means(debt.debtor) - debtor.cash, "info", "▒"),
            CashSource(_("rescues"), sum(answer.relief for answer in self._counted()), "gold", "▓"),
        ]
        y = draw_raised(canvas, y + gap, debt.amount, sources) + (canvas.height > len(game.helpers) + 11)
        if debt.appealed or debt.pledges:
            canvas.put(0, y, _("Answers"), "bold")
            if debt.pledges:
                canvas.right(y, _("net of mortgages"), "dim")
            rows = len(game.helpers) * canvas.touch
            self.draw_answers(canvas.sub(0, y + 1, height=rows))
            y += rows + 1 + gap
        end = self.draw_buttons(canvas, self.buttons())
        for line in self.lines():
            y = canvas.lines(y, fitted(line, canvas.width, end - y))

    def draw_answers(self, canvas: Canvas) -> None:
        for y, answer in enumerate(self.game.answers):
            self.draw_answer(canvas.sub(0, y * canvas.touch, height=canvas.touch), answer)

    def draw_answer(self, row: Canvas, answer: Answer) -> None:
        """A deed that is given up can no longer be mortgaged, so a pledge helps by less than its cash."""
        end = row.right(0, signed_money(answer.relief)) - 1 if answer.pledge else row.width
        words = styled(_(_STATUS[answer.status]), "gold" if answer.status == "asked" else "dim")
        if answer.seat in self._rescuers() and not answer.pledge:
            words = styled(_("came to the rescue"), "good")
        if answer.pledge:
            words = self.say("{give:bundle} for {get:bundle}", give=answer.pledge.give, get=answer.pledge.get)
        x = row.put(0, 0, pad(short_names(self.cast.label(answer.seat), 10), 13))
        row.put(*((0, 1, cut(words, row.width)) if row.upright else (x, 0, cut(words, end - x))))

    def lines(self) -> Sequence[Words]:
        return self.speech() or [styled(self.say("Waiting for {seat:player}.", seat=self.game.to_act), "dim")]


class HelperPanel(WatchDebtPanel):
    colour = "gold"
    help_topic = "rescue"

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        self.seat = seat

    def title(self) -> Words:
        return self.say("{seat:player}: will you help?", seat=self.seat)

    def lines(self) -> Sequence[Words]:
        return plight(self.view.narrator, self.game, self.seat)

    def buttons(self) -> list[Choice]:
        return [
            self.move_action(CONFIRM, moves.Pass(self.seat), _("Pass")),
            Choice(TRADE, lambda: TradePanel(self.view, self.seat).open(), _("Make a pledge")),
            Choice(ASSETS, lambda: AssetsPanel(self.view, self.seat).open(), _("Mortgage first")),
        ]
