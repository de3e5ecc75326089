"""The players, a line each in the middle of a small board."""

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.text import cut, short_names, width_of
from tui.metropolis.play.skins import skin
from tui.metropolis.table.holdings import holdings
from tui.metropolis.table.panels.base import BoardView
from tui.metropolis.table.short_names import short_name
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, signed_money


def cash_note(view: BoardView, seat: Seat) -> Words:
    """The latest gain or loss, or else that the player may not buy yet (H8)."""
    if change := view.motion.changes.get(seat):
        return styled(signed_money(change), "bold")
    return "" if view.game.lapped(seat) else styled(_("first lap"), "info")


def whereabouts(view: BoardView, seat: Seat, cells: int = 40) -> Line:
    if seat not in view.game.playing:
        return styled(_("bankrupt"), "bad")
    if seat in view.motion.jailed:
        return styled(cut(view.narrator.say("in {jail}"), cells), "bad")
    square = view.motion.at[seat]
    name = skin().name(square)
    return styled(name if width_of(name) <= cells else short_name(square), "dim")


def draw_player_lines(canvas: Canvas, view: BoardView, with_places: bool = False) -> None:
    """Where the rows are too few, the viewer has the first."""
    game, cast, session = view.game, view.table.cast, view.table.session
    seats = list(game.order)
    if canvas.height < len(seats):
        seats = sorted(seats, key=lambda seat: seat != session.own_seat)[: canvas.height]
    if canvas.height >= canvas.touch:
        canvas.on_click(view.open_overview)
    most = 8 if canvas.width < 50 else 12
    labels = {seat: Line(short_names(cast.label(seat), most), session.you_mark(seat)) for seat in game.order}
    names = max(map(width_of, labels.values()))
    purses = max(6, *(width_of(money(cash)) for cash in view.motion.cash))
    for y, seat in enumerate(seats):
        row = canvas.sub(0, y, height=1)
        if seat == game.turn and game.phase not in ("order", "over"):
            row.tint("raised")
            row.put(0, 0, "▸", "gold")
        row.put(1, 0, labels[seat])
        if seat not in game.playing:
            row.put(names + 2, 0, cut(whereabouts(view, seat), row.width - names - 2))
            continue
        row.sub(names + 2, 0, purses).right(0, money(view.motion.cash[seat]), "bold")
        rest = row.sub(names + purses + 3)
        if with_places:
            rest.put(0, 0, whereabouts(view, seat, rest.width))
            continue
        x = rest.put(0, 0, "╫ "[: rest.width] if seat in view.motion.jailed else "", "bad")
        note = cash_note(view, seat)
        end = rest.right(0, note if width_of(note) <= rest.width - x else "")
        rest.put(x, 0, holdings(game, seat, end - x - 1, canvas.sheet.colourless))
