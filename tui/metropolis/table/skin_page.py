"""The page for choosing a property skin, with a live preview."""

from functools import partial

from metropolis.model.board import GROUPS, SQUARES
from tui.kit.canvas import Canvas
from tui.kit.form import OptionListing
from tui.kit.form_page import draw_help
from tui.kit.keys import LEFT, RIGHT
from tui.kit.listing import Scroller
from tui.kit.page import Page
from tui.kit.text import pad, wrap
from tui.metropolis.play.skin_choice import Skins
from tui.metropolis.play.skins import Skin
from tui.metropolis.table.short_names import name_within, short_name
from tui.play.keys import BACK
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Words
from tui.words.wording import money

_LIST_WIDTH = 20
_GROUPS = list(GROUPS)


class SkinPage(Page):
    def __init__(self, draft: Skins) -> None:
        super().__init__()
        self.draft, self.faults = draft, Scroller()
        self.listing = OptionListing(lambda: self.question["skin"])
        self.group = _GROUPS.index("orange")

    def heading(self) -> Words:
        return self.question.title

    def draw(self, canvas: Canvas) -> None:
        body = canvas.middle(min(canvas.width, 116), min(canvas.height, 30))
        left = body.sub(width=_LIST_WIDTH if body.width < 100 else 32, height=body.height - 2)
        right = body.sub(left.width, height=left.height)
        if canvas.upright:
            right, left = body.sub(height=left.height).split(0, left.height - 18)
        left.frame(_("Skins"), "gold")
        self.listing.draw_options(left.inset(1, 1), lambda: self.perform(self.question["use"]))
        if isinstance(shown := self.draft.shown, Skin):
            self._draw_preview(right.frame(shown.title), shown)
        else:
            inside = right.frame(_("This skin cannot be used"), "bad")
            self.faults.draw_lines(
                inside, [row for it in self.question.lines for row in wrap(it, inside.width - 2)]
            )
        draw_help(body.sub(1, body.height - 2), self.question["skin"].help)

    def _draw_preview(self, canvas: Canvas, shown: Skin) -> None:
        roomy = canvas.height >= 24
        canvas = canvas.middle(canvas.width, 23 if roomy else 18)
        canvas.sub(height=8).picture(shown.backdrop)
        strip = canvas.sub(0, 9).middle(40 if canvas.width < 70 else 70, canvas.height - 9)
        for index, group in enumerate(_GROUPS):
            cells = strip.width // len(_GROUPS)
            words = short_name(GROUPS[group][0], of=shown) if cells > 6 else ""
            chip = strip.sub(index * cells, 0, cells - 1, 1).fill(shown.colour(group))
            chip.centre(0, words, "bold ink")
            chip.on_click(partial(self._show_group, index))
            if index == self.group:
                strip.sub(index * cells, 1, cells - 1).centre(0, "▴", "gold")
        self._draw_group(canvas.sub(0, 12 if roomy else 11).middle(56, 7), shown)

    def _draw_group(self, canvas: Canvas, shown: Skin) -> None:
        group = _GROUPS[self.group]
        last, colour = SQUARES[GROUPS[group][-1]], shown.colour(group)
        card = canvas.sub(width=22, height=5).fill("paper")
        head = card.sub(height=3).fill(colour)
        head.centre(0, name_within(last.square, head.width, of=shown), "bold ink")
        head.sub(0, 1).picture(shown.card_art(last.square))
        for y, label, amount in ((3, _("Price"), last.price), (4, _("Mortgage"), last.mortgage_value)):
            card.put(1, y, label, "ink")
            card.inset(1).right(y, money(amount), "ink")
        narrow = canvas.width < 50
        names = canvas.sub(23 if narrow else 25)
        names.put(0, 0, shown.colour_name(group), f"bold {colour}")
        if narrow:
            names.lines(1, [name_within(square, names.width, of=shown) for square in GROUPS[group]])
            return
        for y, square in enumerate(GROUPS[group], 2):
            names.put(0, y, pad(short_name(square, of=shown), 8, "centre"), f"bold ink on {colour}")
            names.put(10, y, name_within(square, names.width - 10, of=shown))

    def _show_group(self, index: int) -> None:
        self.group = index % len(_GROUPS)

    def actions(self) -> list[Choice]:
        sideways = [
            Choice(key, partial(self._show_group, self.group + step), brief=_("deeds"))
            if isinstance(self.draft.shown, Skin)
            else Choice(key, partial(self.faults.move, step * (self.faults.height - 1)), brief=_("faults"))
            for key, step in ((LEFT, -1), (RIGHT, 1))
        ]
        return [*self.question.choices, *self.listing.actions(), *sideways, Choice(BACK, self.close)]
