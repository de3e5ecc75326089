"""The start of a turn, with a row for each kind of move."""

from dataclasses import replace
from functools import partial

from tui.kit.buttons import draw_buttons, draw_touch_button
from tui.kit.canvas import TOUCH_ROWS, Canvas
from tui.kit.text import cut, wrap
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.words.i18n import _, pgettext
from tui.words.line import Line, styled
from tui.zooloretto.play.keys import VERBS
from tui.zooloretto.play.targets import Target
from tui.zooloretto.play.turn import Turn
from tui.zooloretto.table.panels.choosing import BoardPanel, targets_of
from tui.zooloretto.table.scene import Mark

_ROWS_WIDTH = 34


class TurnPanel(BoardPanel):
    draft: Turn

    def rows(self) -> list[Choice]:
        return [*map(self.draft.action, self.draft.refusals)]

    def to_default(self) -> None:
        """The trucks share the second row."""
        self.listing.count, self.listing.cursor = len(self.draft.refusals), self.question.obvious != "draw"

    @property
    def current(self) -> Choice:
        return self.draft.action([*self.draft.refusals][self.listing.cursor])

    def _begin(self, choice: Choice, at: Target | None) -> None:
        """If it was begun on the board, the next step hears of the click too."""
        self.listing.cursor = [*self.draft.refusals].index(choice.id)
        if at and self.refuse(at):
            return
        choice.take(self.table)
        if at and not choice.commits and isinstance(step := self.table.panel, BoardPanel):
            (step.select if at.kind == "truck" or step.current.commits else step.pick)(at)

    def _button(self, choice: Choice, at: Target | None = None) -> Choice:
        briefs = {"draw": pgettext("zooloretto", "draw"), "take": pgettext("zooloretto", "take")}
        run = partial(self._begin, choice, at)
        return replace(choice, run=run, brief=briefs.get(choice.id, ""), listed=choice.id in briefs)

    def enter(self) -> Choice:
        return replace(choice := self.current, key=CONFIRM, label=choice.words, brief=_("choose"))

    def actions(self) -> list[Choice]:
        self.help_topic = "money" if self.current.note else "turn"
        return [self.enter(), *self.listing.actions(), *map(self._button, self.rows())]

    def marks(self) -> dict[Target, Mark]:
        if (choice := self.current).id == "take":
            trucks = self.page.ask(self.draft.taking).choices
            return {targets_of(it)[0]: Mark(note=self.badge(it)) for it in trucks}
        return dict.fromkeys(targets_of(choice) if choice.why_not is None else (), Mark())

    def pick(self, target: Target) -> bool:
        if verb := self.draft.meant_by(target):
            self.table.perform(self._button(self.draft.action(verb), target))
        return verb is not None

    def draw_row(self, row: Canvas, index: int) -> None:
        choice = self.draft.action([*self.draft.refusals][index])
        closed = choice.why_not is not None
        price = Line("× " if closed else "", choice.note)
        if choice.id == "take" and (best := self.page.ask(self.draft.taking).obvious):
            price = self.draft.outcomes[best].brief()
        start = row.sub(width=row.width - 1).right(0, price, "faint" if closed else "gold")
        key = styled(choice.key.cap, "faint" if closed else "bold gold")
        style = "dim" if closed else "bold" if index == self.listing.cursor else ""
        row.put(0, 0, cut(Line(key, " ", choice.words), start - 1), style)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, (self.listing.count + 1) // 2 * TOUCH_ROWS

    def _draw_upright(self, canvas: Canvas) -> None:
        """A button for each, two to a row."""
        pitch = (canvas.width + 1) // 2
        for index, choice in enumerate(self.rows()):
            place = canvas.sub(index % 2 * pitch, index // 2 * TOUCH_ROWS, pitch - 1, TOUCH_ROWS)
            look = "main" * (index == self.listing.cursor)
            draw_touch_button(place, self._button(choice), self.table.perform, look, choice.note)
        canvas.sheet.buttons |= {CONFIRM, *VERBS.values()}

    def draw(self, canvas: Canvas) -> None:
        if canvas.upright:
            self._draw_upright(canvas)
            return
        count, enter = self.listing.count, self.enter()
        rows, portrait = canvas.sub(height=count), self.table.cast.portrait(self.draft.seat)
        if portrait and canvas.width > _ROWS_WIDTH + portrait.width:
            canvas.pixels(0, 1, *portrait)
            rows = rows.sub(portrait.width + 2)
        self.listing.draw(rows, count, self.draw_row, self.confirm)
        about, room = wrap(enter.why_not or enter.help, canvas.width), canvas.height - count
        if room > len(about):
            room = draw_buttons(canvas, [enter], self.table.perform) - count
        if len(about) > room:
            about[room - 1 :] = [cut(Line.join(" ", about[room - 1 :]), canvas.width)]
        canvas.lines(count + (room > len(about) + 1), about, "bad" if enter.why_not else "dim")
