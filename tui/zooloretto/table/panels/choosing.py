"""The base of every question: choices that are both rows of the panel and lit things on the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from engine.core.phrases import Refusal
from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, RIGHT
from tui.kit.listing import Listing
from tui.kit.text import cut, wrap
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.zooloretto.play.keys import NUMBERS
from tui.zooloretto.play.tiles import chip, tile_name
from tui.zooloretto.table.scale import LARGE, draw_portrait
from tui.zooloretto.table.scene import Mark, Target, place_target, truck_target
from zooloretto import PLOTS, State, Tile, View

if TYPE_CHECKING:
    from tui.table.page import Table

_ROOMY_ROWS = 13


@dataclass
class Option:
    """Its words are functions, so that they follow the language."""

    targets: Sequence[Target]
    label: Callable[[], Words]
    run: Callable[[], object]
    note: Callable[[], Words] = Line
    """A few cells, shown in its row and on the board."""
    details: Callable[[], Sequence[Words]] = list
    commits: bool = False


class BoardPanel(TablePanel):
    """A panel that has a say in what the board shows."""

    def __init__(self, table: "Table", state: State) -> None:
        super().__init__(table)
        self.state, self.view, self.seat = state, View(state), state.turn

    def marks(self) -> dict[Target, Mark]:
        return {}

    def pick(self, target: Target) -> bool:
        """Something on the board was clicked. False if it means nothing here."""
        return False

    def looks_at(self) -> Seat:
        """Whose zoo must be seen in full."""
        return self.seat

    def refuse(self, refusal: Refusal | None) -> bool:
        if refusal:
            self.table.notice(self.table.narrator.tell(refusal))
        return refusal is not None


class ChoicePanel(BoardPanel):
    one_click = False
    """Whether one click on the board is enough for a choice that can be taken back."""

    def __init__(self, table: "Table", state: State) -> None:
        super().__init__(table, state)
        self.options: list[Option] = []
        self.listing = Listing()
        self.roomy = False

    def offer(self, options: list[Option], cursor: int = 0) -> None:
        self.options, self.listing.count, self.listing.cursor = options, len(options), cursor

    @property
    def current(self) -> Option:
        return self.options[self.listing.cursor]

    # What a question defines

    def verb(self) -> Words:
        """What Enter does."""
        return _("Choose")

    def draw_heading(self, canvas: Canvas) -> int:
        """Returns the rows that it took."""
        return 0

    def more_buttons(self) -> list[Choice]:
        return []

    def why_not(self, target: Target) -> Refusal | None:
        """For a click on something that is not lit."""
        return None

    # The board

    def marks(self) -> dict[Target, Mark]:
        return {
            target: Mark(option is self.current, option.note())
            for option in self.options
            for target in option.targets
        }

    def select(self, target: Target) -> bool:
        found = [index for index, option in enumerate(self.options) if target in option.targets]
        self.listing.cursor = [*found, self.listing.cursor][0]
        return bool(found)

    def pick(self, target: Target) -> bool:
        """The first click shows what a choice would bring, and the second makes it."""
        if target.kind == "tile" and all(target not in option.targets for option in self.options):
            whole = target._replace(kind="place", tile="")
            if any(each.kind == "place" for option in self.options for each in option.targets):
                return self.refuse(self.why_not(target)) or self.pick(whole)
        shown = self.current
        if not self.select(target):
            return self.refuse(self.why_not(target))
        if self.current is shown or (self.one_click and not self.current.commits):
            self._confirm()
        return True

    def _confirm(self) -> None:
        self.table.perform(self._enter())

    # The panel

    def _enter(self) -> Choice:
        return Choice(CONFIRM, self.current.run, self.verb(), commits=self.current.commits)

    def buttons(self) -> list[Choice]:
        return [self._enter(), *self.more_buttons()]

    def actions(self) -> list[Choice]:
        sideways = [
            Choice(key, partial(self.listing.move, step), brief=_("select"))
            for key, step in ((LEFT, -1), (RIGHT, 1))
        ]
        moving = [*sideways, *self.listing.actions()] if len(self.options) > 1 else []
        return [self._enter(), *self._by_number(), *moving, *self.more_buttons()]

    def _by_number(self) -> list[Choice]:
        offered = [target for option in self.options for target in option.targets]
        kinds = {target.kind for target in offered}
        if "truck" in kinds:
            numbered = [truck_target(number) for number in range(len(NUMBERS))]
        elif "place" in kinds:
            numbered = [place_target(self.seat, plot.place) for plot in PLOTS]
        else:
            return []
        return [
            Choice(
                key,
                partial(self._choose, target),
                brief=_("choose"),
                listed=target in offered and not self.page.upright,
            )
            for key, target in zip(NUMBERS, numbered, strict=False)
        ]

    def _choose(self, target: Target) -> None:
        if self.select(target):
            self._confirm()
        else:
            self.refuse(self.why_not(target))

    def draw_row(self, row: Canvas, index: int) -> None:
        option = self.options[index]
        start = row.sub(width=row.width - 1).right(0, option.note())
        row.put(0, 0, cut(option.label(), start - 1), "bold" if option is self.current else "")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, min((len(self.options) + 1) * self.touch + 6, height)

    def draw(self, canvas: Canvas) -> None:
        self.roomy = canvas.height >= _ROOMY_ROWS and not canvas.upright
        bottom = self.draw_buttons(canvas, self.buttons())
        top = self.draw_heading(canvas)
        details = [line for words in self.current.details() for line in wrap(words, canvas.width)]
        rows = min(len(self.options), max((bottom - top - len(details)) // canvas.touch, 3)) * canvas.touch
        rows = min(rows, (bottom - top) // canvas.touch * canvas.touch)
        spare = bottom - top - rows - len(details)
        top += top > 0 and spare > 2
        self.listing.draw(
            canvas.sub(0, top, height=rows), len(self.options), self.draw_row, self._confirm, False
        )
        top += rows + (spare > 1)
        canvas.lines(top, details[: max(bottom - top, 0)])


def draw_tile_heading(canvas: Canvas, tile: Tile, rows_below: int) -> tuple[Canvas, int]:
    """The tile's name, beside its picture if there is room. Returns where more may go, and the rows taken."""
    pictured = canvas.height >= rows_below + LARGE.height - 1 and not canvas.upright
    if pictured:
        draw_portrait(canvas, tile)
        canvas = canvas.sub(LARGE.width + 3, 0, height=LARGE.height - 1)
        canvas.put(0, 0, chip(tile))
        canvas.lines(1, wrap(tile_name(tile), canvas.width)[:2], "bold")
        return canvas.sub(0, 3), canvas.height
    canvas.put(0, 0, cut(Line(chip(tile), " ", tile_name(tile)), canvas.width), "bold")
    return canvas.sub(height=0), 1
