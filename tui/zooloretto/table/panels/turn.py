"""The start of a turn: draw, take a truck, or one money action."""

from functools import partial
from typing import TYPE_CHECKING

from tui.kit.buttons import draw_touch_button
from tui.kit.canvas import Canvas
from tui.kit.listing import Listing
from tui.kit.text import cut, wrap
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import money
from tui.zooloretto.play.keys import VERBS
from tui.zooloretto.table.panels.choosing import BoardPanel
from tui.zooloretto.table.panels.money import begin_action
from tui.zooloretto.table.panels.taking import TakePanel
from tui.zooloretto.table.scene import PILE, Mark, Target
from zooloretto import BARN, State, moves

if TYPE_CHECKING:
    from tui.table.page import Table

_ABOUT = {
    "draw": N_("Turn a tile over and load it on a truck."),
    "take": N_("Place its tiles, then sit out this round."),
    "move": N_("Put one tile from your barn into your zoo."),
    "shift": N_("To another stall space, or to the barn."),
    "swap": N_("Two species change places in your zoo."),
    "buy": N_("From another player's barn. They cannot refuse."),
    "discard": N_("One tile of your barn leaves the game."),
    "expand": N_("Open one more enclosure."),
}
_ROWS_WIDTH = 34


class TurnPanel(BoardPanel):
    def __init__(self, table: "Table", state: State) -> None:
        super().__init__(table, state)
        self.verbs = ["draw", "take", *self.view.costs]
        self.refusals = {verb: self.view.why_none(verb) for verb in self.verbs}
        self.listing = Listing(1 if self.refusals["draw"] else 0)
        self.listing.count = len(self.verbs)
        self.takes = None if self.refusals["take"] else TakePanel(table, state)

    @property
    def verb(self) -> str:
        return self.verbs[self.listing.cursor]

    @property
    def help_topic(self) -> str:  # type: ignore[override]
        return "money" if self.verb in self.view.costs else "turn"

    def title(self) -> Words:
        return self.table.narrator.say("Your turn, {seat:player}", seat=self.seat)

    def _begin(self, verb: str, at: Target | None = None) -> None:
        self.listing.cursor = self.verbs.index(verb)
        if verb == "draw":
            self.table.submit(moves.draw(self.seat))
        elif verb == "take":
            panel = TakePanel(self.table, self.state)
            if at is None or panel.select(at) or not self.refuse(panel.why_not(at)):
                self.table.open_panel(panel)
        else:
            begin_action(self.table, self.state, verb, at)

    def _action(self, verb: str, at: Target | None = None) -> Choice:
        refusal = self.refusals[verb]
        briefs = {"draw": pgettext("zooloretto", "draw"), "take": pgettext("zooloretto", "take")}
        return Choice(
            VERBS[verb],
            partial(self._begin, verb, at),
            brief=briefs.get(verb, ""),
            why_not=self.table.narrator.tell(refusal) if refusal else None,
            commits=verb == "draw",
            listed=verb in briefs,
        )

    def _enter(self) -> Choice:
        action = self._action(self.verb)
        return Choice(
            CONFIRM, action.run, action.words, _("choose"), why_not=action.why_not, commits=action.commits
        )

    def actions(self) -> list[Choice]:
        return [self._enter(), *self.listing.actions(), *map(self._action, self.verbs)]

    def marks(self) -> dict[Target, Mark]:
        if self.verb == "take" and self.takes:
            return {option.targets[0]: Mark(note=option.note()) for option in self.takes.options}
        return {PILE: Mark()} if self.verb == "draw" and not self.refusals["draw"] else {}

    def _verb_for(self, target: Target) -> str | None:
        """What a click on the board most likely means."""
        if target.kind in ("pile", "truck"):
            return "draw" if target.kind == "pile" else "take"
        if target.number != self.seat:
            return "buy" if target.kind == "tile" and target.place == BARN else None
        if target.place == BARN:
            movable = any(target.tile in ("", move.tile) for move in self.view.moves("move"))
            return "move" if movable or self.refusals["discard"] else "discard"
        if target.kind == "tile":
            return "shift" if "shift" in self.verbs else None
        unopened = any(plot.place == target.place for plot in self.view.zoo(self.seat).unopened)
        return "expand" if unopened else "swap"

    def pick(self, target: Target) -> bool:
        if verb := self._verb_for(target):
            self.table.perform(self._action(verb, target))
        return verb is not None

    def _draw_row(self, row: Canvas, index: int) -> None:
        verb = self.verbs[index]
        closed = self.refusals[verb] is not None
        cost = money(self.view.costs[verb]) if verb in self.view.costs else ""
        price = Line("× " if closed else "", cost)
        if verb == "take" and self.takes:
            price = Line(self.takes.current.note())
        start = row.sub(width=row.width - 1).right(0, price, "faint" if closed else "gold")
        key = styled(VERBS[verb].cap, "faint" if closed else "bold gold")
        style = "dim" if closed else "bold" if verb == self.verb else ""
        row.put(0, 0, cut(Line(key, " ", _(VERBS[verb].name)), start - 1), style)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, (len(self.verbs) + 1) // 2 * self.touch

    def _draw_upright(self, canvas: Canvas) -> None:
        """A button for each, two to a row."""
        pitch = (canvas.width + 1) // 2
        for index, verb in enumerate(self.verbs):
            place = canvas.sub(index % 2 * pitch, index // 2 * canvas.touch, pitch - 1, canvas.touch)
            cost = money(self.view.costs[verb]) if verb in self.view.costs else ""
            draw_touch_button(
                place, self._action(verb), self.table.perform, "main" * (verb == self.verb), cost
            )
        canvas.sheet.buttons |= {CONFIRM, *VERBS.values()}

    def draw(self, canvas: Canvas) -> None:
        if canvas.upright:
            self._draw_upright(canvas)
            return
        count, enter = len(self.verbs), self._enter()
        rows = canvas.sub(height=count)
        if (portrait := self.table.cast.portrait(self.seat)) and canvas.width > _ROWS_WIDTH + portrait.width:
            canvas.pixels(0, 1, *portrait)
            rows = rows.sub(portrait.width + 2)
        self.listing.draw(rows, count, self._draw_row, lambda: self.table.perform(self._enter()))
        about = wrap(_(_ABOUT[self.verb]) if enter.why_not is None else enter.why_not, canvas.width)
        room = canvas.height - count
        if room > len(about):
            room = self.draw_buttons(canvas, [enter]) - count
        if len(about) > room:
            about[room - 1 :] = [cut(Line.join(" ", about[room - 1 :]), canvas.width)]
        canvas.lines(count + (room > len(about) + 1), about, "dim" if enter.why_not is None else "bad")
