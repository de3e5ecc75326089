"""Every player's cash, worth, colours and cards at a glance."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from engine.core.protocols import Seat
from metropolis import SQUARES
from tui.kit.canvas import Canvas
from tui.kit.listing import Listing
from tui.kit.stack import Stack
from tui.metropolis.play.names import bank_stock, colour_name, pardon_name, square_name
from tui.metropolis.play.situation import by_group
from tui.metropolis.table.holdings import columns, draw_item, holdings
from tui.metropolis.table.panels.base import LEAST_WIDE, BoardView, LookingPanel, first_fitting
from tui.metropolis.table.players import whereabouts
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, styled
from tui.words.wording import listed, money, say

CASH_END, WORTH_END = 23, 32
MOST_ROWS = 24


class Overview(LookingPanel):
    heading = N_("Players")
    large, widest = True, 76

    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self.listing = Listing(self.game.order.index(self.game.turn))

    @property
    def chosen(self) -> Seat:
        return self.game.order[self.listing.cursor]

    def lit(self) -> Collection[int]:
        return self.game.player(self.chosen).deeds

    def _draw_row(self, narrow: bool, row: Canvas, index: int) -> None:
        game, seat = self.game, self.game.order[index]
        row.put(0, 0, self.cast.label(seat))
        if seat in game.playing:
            row.sub(width=CASH_END).right(0, money(game.player(seat).cash), "bold")
            row.sub(width=WORTH_END).right(0, money(game.worth(seat).total))
            marks = row.sub(2, 1) if narrow else row.sub(WORTH_END + 2)
            player = game.player(seat)
            if len(player.deeds) + len(player.cards) > marks.width:
                marks.put(0, 0, say("{count} deeds", count=len(player.deeds)))
            else:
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
        """In two columns, or if they are too many for that run together, or only counted by colour."""
        game = self.game
        deeds = by_group(game.player(self.chosen).deeds)
        rows = (len(deeds) + 1) // 2
        if 0 < rows <= canvas.height:
            for index, square in enumerate(deeds):
                draw_item(columns(canvas)[index // rows].sub(0, index % rows, height=1), game, square)
            return
        names = [styled(square_name(deed), "strike" if game.deed(deed).mortgaged else "") for deed in deeds]
        words = Line.join(_(", "), names) or styled(_("No deeds."), "dim")
        held = Counter(str(SQUARES[deed].group) for deed in deeds)
        shares = [Line(colour_name(group), f"\u00a0{count}") for group, count in held.items()]
        canvas.lines(0, first_fitting([words, Line.join(_(", "), shares)], canvas.width, canvas.height))

    def _draw_headings(self, canvas: Canvas) -> None:
        canvas.sub(2, 0, CASH_END).right(0, _("Cash"), "dim")
        canvas.sub(2, 0, WORTH_END).right(0, _("Worth"), "dim")
        if canvas.width >= LEAST_WIDE:
            canvas.put(WORTH_END + 4, 0, _("Deeds"), "dim")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, self.widest), min(height, MOST_ROWS)

    def parts(self, stack: Stack) -> None:
        stack.block(self._draw_headings, 1)
        stack.listing(self.listing, len(self.game.order), partial(self._draw_row, stack.width < LEAST_WIDE))
        stack.gap()
        stack.text(*self._details())
        stack.block(self._draw_deeds, 0, grows=True)
        stack.text(bank_stock(self.game), style="dim")
        stack.buttons(self.buttons())

    def actions(self) -> list[Choice]:
        return [*self.buttons(), *self.listing.actions()]
