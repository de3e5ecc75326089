"""Beside a large board: a card for each player, and the chat or the chart of their worth."""

from engine.core.protocols import Seat
from tui.art.colours import brightness, mix
from tui.kit.canvas import Canvas
from tui.kit.text import cut, width_of, wrap
from tui.metropolis.table.holdings import holdings
from tui.metropolis.table.panels.base import BoardView
from tui.metropolis.table.players import cash_note, whereabouts
from tui.metropolis.table.worth_chart import draw_worth_chart
from tui.words.i18n import _
from tui.words.line import Line, styled
from tui.words.wording import money, say

LEAST_CHAT_ROWS = 6
PORTRAIT_CELLS, PORTRAIT_ROWS = 10, 5


def _grey(colour: str) -> str:
    return mix("#202020", "#909090", brightness(colour))


def _draw_player_card(canvas: Canvas, view: BoardView, seat: Seat) -> None:
    game, cast = view.game, view.table.cast
    active = seat == game.turn and game.phase not in ("order", "over")
    mark = view.table.session.you_mark(seat)
    title = Line(cut(Line("▸ " if active else "", cast.label(seat)), canvas.width - 5 - width_of(mark)), mark)
    inside = canvas.frame(title, cast.colour(seat) if active else "faint")
    if kind := cast.kind(seat):
        canvas.sub(0, canvas.height - 1, canvas.width - 2).right(0, Line(" ", kind, " "), "dim")
    if inside.height >= PORTRAIT_ROWS and (portrait := cast.portrait(seat)):
        colours = portrait.colours
        if seat not in game.playing:
            colours = {letter: _grey(colour) for letter, colour in colours.items()}
        inside.pixels(0, 0, portrait.rows, colours)
        inside = inside.sub(PORTRAIT_CELLS + 1)
    if seat not in game.playing:
        inside.put(0, 0, whereabouts(view, seat))
        return
    _draw_standing(inside, view, seat)


def _draw_standing(canvas: Canvas, view: BoardView, seat: Seat) -> None:
    """Cash, worth, whereabouts and deeds, in as many rows as there are."""
    game, cells = view.game, canvas.width
    purse, change = styled(money(view.motion.cash[seat]), "bold"), cash_note(view, seat)
    worth = styled(say("worth {worth:money}", worth=game.worth(seat).total), "dim")
    cash = Line(purse, " ", change)
    if canvas.height > 3:
        lines = [cash, worth] if width_of(cash) <= cells else [purse, Line(change)]
    else:
        lines = [cash]
        if width_of(cash) + width_of(worth) < cells:
            canvas.right(0, worth)
    if canvas.height > len(lines) + 1:
        lines.append(whereabouts(view, seat, cells))
    rows = canvas.height - len(lines)
    marks = holdings(game, seat, cells * rows, canvas.sheet.colourless)
    wrapped = wrap(marks, cells)
    lines += (
        wrapped if len(wrapped) <= rows else [marks.slice(n * cells, (n + 1) * cells) for n in range(rows)]
    )
    canvas.lines(0, [cut(line, cells) for line in lines])


def draw_sidebar(canvas: Canvas, view: BoardView) -> None:
    table, order = view.table, view.game.order
    canvas.on_click(view.open_overview)
    chart_rows = len(order) + 2
    portraits = any(map(table.cast.portrait, order))
    most = PORTRAIT_ROWS + 2 if portraits and canvas.height >= (PORTRAIT_ROWS + 2) * len(order) else 6
    rows = min(canvas.height // len(order), most)
    if rows == 6 and canvas.height < rows * len(order) + chart_rows:
        rows = 5
    for index, seat in enumerate(order):
        _draw_player_card(canvas.sub(0, index * rows, height=rows), view, seat)
    rest = canvas.sub(0, rows * len(order))
    if table.session.chat and rest.height >= LEAST_CHAT_ROWS:
        table.draw_chat(rest)
    elif rest.height >= chart_rows:
        series = view.worth_history.up_to(table.match, table.session.shown)
        draw_worth_chart(rest.frame(_("Worth over time")), series, table.cast, order)
