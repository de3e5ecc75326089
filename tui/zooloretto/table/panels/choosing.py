"""The base of every question: choices that are both rows of the panel and lit things on the board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from engine.core.protocols import Seat
from tui.kit.canvas import TOUCH_ROWS, Canvas
from tui.kit.keys import LEFT, RIGHT
from tui.kit.listing import Listing
from tui.kit.stack import Stack
from tui.kit.text import cut
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Words
from tui.zooloretto.play.keys import NUMBERS
from tui.zooloretto.play.step import Step
from tui.zooloretto.play.targets import Target, place_target, truck_target
from tui.zooloretto.table.scene import Mark
from zooloretto import PLOTS


def targets_of(choice: Choice) -> Sequence[Target]:
    return cast("Sequence[Target]", choice.targets)


class BoardPanel(TablePanel):
    """A panel that has a say in what the board shows."""

    draft: Step

    def __init__(self, table: Tabletop, draft: Step) -> None:
        super().__init__(table, draft)
        self.help_topic, self.listing = draft.topic, Listing()
        self.to_default()

    def rows(self) -> list[Choice]:
        return [choice for choice in self.question.choices if choice.targets]

    def to_default(self) -> None:
        ids = [choice.id for choice in self.rows()]
        self.listing.count, self.listing.cursor = len(ids), ids.index(str(self.question.obvious))

    @property
    def current(self) -> Choice:
        return self.rows()[self.listing.cursor]

    def enter(self) -> Choice:
        return replace(self.current, key=CONFIRM, label=self.draft.verb(self.current), brief="")

    def confirm(self) -> None:
        self.table.perform(self.enter())

    # The board

    def looks_at(self) -> Seat:
        """Whose zoo must be seen in full."""
        return self.draft.seat

    def badge(self, choice: Choice) -> Words:
        """A few cells, shown in its row and on the board."""
        return self.draft.outcomes[choice.id].brief()

    def marks(self) -> dict[Target, Mark]:
        return {
            target: Mark(index == self.listing.cursor, self.badge(choice))
            for index, choice in enumerate(self.rows())
            for target in targets_of(choice)
        }

    def select(self, target: Target) -> bool:
        found = [index for index, choice in enumerate(self.rows()) if target in choice.targets]
        self.listing.cursor = [*found, self.listing.cursor][0]
        return bool(found)

    def refuse(self, target: Target) -> bool:
        if refusal := self.draft.why_not(target):
            self.table.notice(self.table.narrator.tell(refusal))
        return refusal is not None

    def _offered(self) -> list[Target]:
        return [target for choice in self.rows() for target in targets_of(choice)]

    def pick(self, target: Target) -> bool:
        """A click on the board; False if it means nothing here. It takes a second one to commit."""
        offered, shown = self._offered(), self.listing.cursor
        if target.kind == "tile" and target not in offered and any(it.kind == "place" for it in offered):
            return self.refuse(target) or self.pick(place_target(target.number, target.place))
        if not self.select(target):
            return self.refuse(target)
        if self.listing.cursor == shown or not (self.current.commits or target.kind == "truck"):
            self.confirm()
        return True

    # The keys

    def buttons(self) -> list[Choice]:
        return [self.enter(), *(replace(it, label="") for it in self.question.choices if it.key)]

    def actions(self) -> list[Choice]:
        sideways = [
            Choice(key, partial(self.listing.move, step), brief=_("select"))
            for key, step in ((LEFT, -1), (RIGHT, 1))
        ]
        enter, *others = self.buttons()
        moving = [*sideways, *self.listing.actions()] if self.listing.count > 1 else []
        return [enter, *self._by_number(), *moving, *others]

    def _by_number(self) -> list[Choice]:
        offered, numbered = self._offered(), []
        if offered[0].kind == "truck":
            numbered = [truck_target(number) for number in range(len(NUMBERS))]
        elif any(target.kind == "place" for target in offered):
            numbered = [place_target(self.draft.seat, plot.place) for plot in PLOTS]
        listed = [] if self.page.upright else offered
        return [
            Choice(key, partial(self._choose, target), brief=_("choose"), listed=target in listed)
            for key, target in zip(NUMBERS, numbered, strict=False)
        ]

    def _choose(self, target: Target) -> None:
        if self.select(target):
            self.confirm()
        else:
            self.refuse(target)

    # Drawing

    def draw_heading(self, canvas: Canvas, spare: int) -> int:
        """`spare` is the rows beyond the list and one of buttons. Returns the rows that it took."""
        return 0

    def label(self, choice: Choice) -> Words:
        return choice.brief

    def draw_row(self, row: Canvas, index: int) -> None:
        choice = self.rows()[index]
        start = row.sub(width=row.width - 1).right(0, self.badge(choice))
        row.put(0, 0, cut(self.label(choice), start - 1), "bold" if index == self.listing.cursor else "")

    def lines(self) -> Sequence[Words]:
        return [self.draft.outcomes[self.current.id].totals(), self.current.help]

    def size(self, width: int, height: int) -> tuple[int, int]:
        """The same for every row, so that none moves between two taps."""
        return width, min((self.listing.count + 1) * TOUCH_ROWS + 6, height)

    def draw(self, canvas: Canvas) -> None:
        count, buttons = self.listing.count, self.buttons()
        rows = partial(
            self.listing.draw, count=count, draw_row=self.draw_row, choose=self.confirm, one_click=False
        )
        stack, whole, least = (Stack(canvas.width, canvas.upright, self.table.perform) for _each in range(3))
        whole.targets(rows, count + 1)
        top = self.draw_heading(canvas, canvas.height - whole.height)
        # The words give way only when a few rows and the buttons need the room.
        least.targets(rows, min(count, 2 if canvas.upright else 3))
        least.buttons(buttons)
        stack.gap(top > 0)
        stack.targets(rows, count, least=1)
        stack.gap()
        stack.text(*filter(None, self.lines()), least=max(canvas.height - top - least.height, 0))
        stack.gap()
        stack.buttons(buttons)
        stack.draw(canvas.sub(0, top))
