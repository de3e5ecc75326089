"""The players: a line each in the middle of a small board, or a card each beside a large one."""

from itertools import groupby
from typing import TYPE_CHECKING

from engine.protocols import Seat
from metropolis import GROUPS, SQUARES, View
from tui.i18n import _
from tui.kit.canvas import Canvas
from tui.kit.chart import sparkline
from tui.kit.text import Line, Words, cut, styled
from tui.kit.wording import money, say, signed_money
from tui.metropolis.fortunes import draw_fortunes
from tui.metropolis.names import square_colour
from tui.metropolis.skins import skin

if TYPE_CHECKING:
    from tui.metropolis.view import MetropolisView

PARDON_MARK = "P"
LEAST_CHART_ROWS = 7
PORTRAIT_CELLS, PORTRAIT_ROWS = 10, 5
_GROUP_ORDER = list(GROUPS)


def by_group(deeds: tuple[int, ...]) -> list[int]:
    return sorted(deeds, key=lambda square: _GROUP_ORDER.index(str(SQUARES[square].group)))


def holdings(game: View, seat: Seat, cells: int) -> Line:
    """A mark for each pardon card and each deed: hollow if mortgaged, and underlined in a whole colour."""
    player = game.player(seat)
    groups = [
        Line.of(
            (
                str(Line("▯" if game.deed(square).mortgaged else "▮")),
                square_colour(square) + (" underline" if group in player.colours else ""),
            )
            for square in squares
        )
        for group, squares in groupby(by_group(player.deeds), lambda square: SQUARES[square].group)
    ]
    if player.cards:
        groups.insert(0, styled(PARDON_MARK * len(player.cards), "bold gold"))
    spaced = Line.join(" ", groups)
    return spaced if spaced.width <= cells else cut(Line(*groups), cells)


def _change(view: "MetropolisView", seat: Seat) -> Words:
    change = view.motion.changes.get(seat)
    return styled(signed_money(change), "bold") if change else ""


def whereabouts(view: "MetropolisView", seat: Seat) -> Line:
    if seat not in view.game.playing:
        return styled(_("bankrupt"), "bad")
    if seat in view.motion.jailed:
        return styled(_("in jail"), "bad")
    return styled(skin().name(view.motion.at[seat]), "dim")


def draw_player_lines(canvas: Canvas, view: "MetropolisView") -> None:
    game, cast = view.game, view.table.cast
    canvas.on_click(view.open_overview)
    names = min(max(cast.label(seat).width for seat in game.order), 10 if canvas.width < 50 else 14)
    purses = max(6, *(Line(money(cash)).width for cash in view.motion.cash))
    for y, seat in enumerate(game.order):
        row = canvas.sub(0, y, height=1)
        if seat == game.turn and game.phase not in ("order", "over"):
            row.tint("raised")
            row.put(0, 0, "▸", "gold")
        row.put(1, 0, cast.label(seat, names - 2))
        if seat not in game.playing:
            row.put(names + 2, 0, whereabouts(view, seat))
            continue
        row.sub(names + 2, 0, purses).right(0, money(view.motion.cash[seat]), "bold")
        rest = row.sub(names + purses + 3)
        x = rest.put(0, 0, "╫ " if seat in view.motion.jailed else "", "bad")
        end = rest.right(0, cut(_change(view, seat), rest.width - x))
        rest.put(x, 0, holdings(game, seat, end - x - 1))


def _draw_player_card(canvas: Canvas, view: "MetropolisView", seat: Seat) -> None:
    game, cast = view.game, view.table.cast
    active = seat == game.turn and game.phase not in ("order", "over")
    title = Line("▸ " if active else "", cast.label(seat))
    inside = canvas.frame(title, cast.colour(seat) if active else "faint")
    if kind := cast.kind(seat):
        canvas.sub(0, canvas.height - 1, canvas.width - 2).right(0, Line(" ", kind, " "), "dim")
    if inside.height >= PORTRAIT_ROWS and (portrait := cast.portrait(seat)):
        inside.pixels(0, 0, portrait.rows, portrait.colours)
        inside = inside.sub(PORTRAIT_CELLS + 1)
    if seat not in game.playing:
        inside.put(0, 0, whereabouts(view, seat))
        return
    cash = Line(styled(money(view.motion.cash[seat]), "bold"), " ", _change(view, seat))
    worth = styled(say("worth {worth:money}", worth=game.worth(seat).total), "dim")
    lines = [cash, holdings(game, seat, inside.width), whereabouts(view, seat)]
    if inside.height > len(lines):
        lines.insert(1, worth)
    elif cash.width + worth.width < inside.width:
        inside.right(0, worth)
    inside.lines(0, [cut(line, inside.width) for line in lines[: inside.height]])


def draw_sidebar(canvas: Canvas, view: "MetropolisView") -> None:
    table, order = view.table, view.game.order
    canvas.on_click(view.open_overview)
    chart_rows = len(order) + 2
    portraits = canvas.width >= 34 and any(map(table.cast.portrait, order))
    most = PORTRAIT_ROWS + 2 if portraits and canvas.height >= (PORTRAIT_ROWS + 2) * len(order) else 6
    rows = min(canvas.height // len(order), most)
    if rows == 6 and canvas.height < rows * len(order) + chart_rows:
        rows = 5
    for index, seat in enumerate(order):
        _draw_player_card(canvas.sub(0, index * rows, height=rows), view, seat)
    rest = canvas.sub(0, rows * len(order))
    if rest.height >= chart_rows:
        _draw_fortunes(rest.frame(_("Worth")), view)


def _draw_fortunes(canvas: Canvas, view: "MetropolisView") -> None:
    table, order = view.table, view.game.order
    series = view.fortunes.up_to(table.match, table.playback.shown)
    if canvas.height >= max(len(order) + 3, LEAST_CHART_ROWS):
        draw_fortunes(canvas, series, table.cast, order)
        return
    highest = max(map(max, series))
    for y, seat in enumerate(order, (canvas.height - len(order)) // 2):
        line = sparkline(series[seat], canvas.width - 2, 0, highest)
        canvas.put(0, y, Line(table.cast.shape(seat), " ", line), table.cast.colour(seat))
