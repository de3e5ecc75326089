"""Every player's cash, worth, colours and cards at a glance."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.listing import Listing
from tui.kit.text import cut
from tui.metropolis.play.holdings import by_group
from tui.metropolis.play.names import bank_stock, colour_name, pardon_name, square_name
from tui.metropolis.table.holdings import draw_item, holdings
from tui.metropolis.table.panels.base import MetropolisPanel, fitted
from tui.metropolis.table.panels.trade_outcome import columns
from tui.metropolis.table.players import whereabouts
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, money

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView

CASH_END, WORTH_END = 23, 32


class Overview(MetropolisPanel):
    large = stays = True
    colour = "info"

    def __init__(self, view: "MetropolisView") -> None:
        super().__init__(view)
        self.listing = Listing(self.game.order.index(self.game.turn))

    @property
    def chosen(self) -> Seat:
        return self.game.order[self.listing.cursor]

    def title(self) -> Words:
        return _("Players")

    def lit(self) -> Collection[int]:
        return self.game.player(self.chosen).deeds

    def _draw_row(self, row: Canvas, index: int) -> None:
        game, seat = self.game, self.game.order[index]
        row.put(0, 0, self.cast.label(seat))
        if seat in game.playing:
            row.sub(width=CASH_END).right(0, money(game.player(seat).cash), "bold")
            row.sub(width=WORTH_END).right(0, money(game.worth(seat).total))
            marks = row.sub(2, 1) if row.upright else row.sub(WORTH_END + 2)
            marks.put(0, 0, holdings(game, seat, marks.width, row.sheet.colourless))
        else:
            row.put(CASH_END - 6, 0, whereabouts(self.view, seat))

    def _details(self) -> list[Line]:
        player = self.game.player(self.chosen)
        who = [self.cast.label(player.seat), self.cast.kind(player.seat), whereabouts(self.view, player.seat)]
        lines = [Line.join(styled(" · ", "dim"), filter(None, who))]
        if player.colours:
            lines.append(self.say("Whole colours: {list}", list=listed([*map(colour_name, player.colours)])))
        if player.cards:
            lines.append(self.say("Holds {list}.", list=listed([*map(pardon_name, player.cards)])))
        return lines

    def _draw_deeds(self, canvas: Canvas) -> None:
        """In two columns, or run together if they are too many for that."""
        game = self.game
        deeds = by_group(game.player(self.chosen).deeds)
        rows = (len(deeds) + 1) // 2
        if 0 < rows <= canvas.height:
            for index, square in enumerate(deeds):
                draw_item(columns(canvas)[index // rows].sub(0, index % rows, height=1), game, square)
            return
        names = [styled(square_name(deed), "strike" if game.deed(deed).mortgaged else "") for deed in deeds]
        words = Line.join(_(", "), names) or styled(_("No deeds."), "dim")
        canvas.lines(0, fitted(words, canvas.width, canvas.height))

    def draw(self, canvas: Canvas) -> None:
        count, heading = len(self.game.order), canvas.sub(2)
        heading.sub(width=CASH_END).right(0, _("Cash"), "dim")
        heading.sub(width=WORTH_END).right(0, _("Worth"), "dim")
        if not canvas.upright:
            heading.put(WORTH_END + 2, 0, _("Deeds"), "dim")
        self.listing.draw(canvas.sub(0, 1, height=count * canvas.touch), count, self._draw_row)
        y, end = count * canvas.touch + 2, self.draw_buttons(canvas, self.buttons()) - 1
        for line in self._details():
            y = canvas.lines(y, fitted(line, canvas.width, end - y))
        self._draw_deeds(canvas.sub(0, y, height=end - y))
        canvas.put(0, end, cut(bank_stock(self.game), canvas.width), "dim")

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, self.way_back())]

    def actions(self) -> list[Choice]:
        return [*self.buttons(), *self.listing.actions()]
