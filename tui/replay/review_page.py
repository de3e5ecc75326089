"""The review: the chart of chances above the turning points and the costliest decisions."""

from functools import partial
from typing import TYPE_CHECKING

from engine.coach.review import Decision, TurningPoint
from tui.kit.canvas import Canvas
from tui.kit.chart import column_of, spread
from tui.kit.keys import BACK, CONFIRM, LEFT, NEXT, RIGHT, Action
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import Line, Words, cut, pad, styled, wrap
from tui.kit.wording import say
from tui.prefs.i18n import N_, _
from tui.replay import review_words
from tui.replay.chances import draw_chances, percent

if TYPE_CHECKING:
    from tui.replay.session import ReplaySession

TURNING_POINTS, DECISIONS = TABS = (N_("Turning points"), N_("Costliest decisions"))
LIST_ROWS = 6
LEGEND = 28
LEAST_MOVE_CELLS = 40


class ReviewPage(Page):
    def __init__(self, session: "ReplaySession") -> None:
        super().__init__()
        self.session, self.review = session, session.review
        self.cast, self.narrator = session.table.cast, session.table.narrator
        self.tab = TURNING_POINTS
        self.listings = {tab: Listing() for tab in TABS}

    def heading(self) -> Words:
        return Line(_("Review"), "  ", styled(_(self.session.table.plugin.title), "text"))

    def status(self) -> Words:
        return "" if self.review.done else say("working: {share}", share=percent(self.session.reviewed or 0))

    @property
    def items(self) -> list[TurningPoint] | list[Decision]:
        return self.review.turning_points if self.tab == TURNING_POINTS else self.review.decisions

    @property
    def chosen(self) -> TurningPoint | Decision | None:
        return self.items[self.listings[self.tab].cursor] if self.items else None

    def _open_tab(self, tab: str) -> None:
        self.tab = tab

    def actions(self) -> list[Action]:
        other = partial(self._open_tab, turned(TABS, self.tab))
        watch = [Action(CONFIRM, self._watch, _("see it on the board"))] if self.chosen else []
        return [
            *watch,
            *(self.listings[self.tab].actions() if self.items else []),
            Action(NEXT, other, _(turned(TABS, self.tab))),
            *(Action(key, other, _(turned(TABS, self.tab)), listed=False) for key in (LEFT, RIGHT)),
            Action(BACK, self.close),
        ]

    def _watch(self) -> None:
        if (item := self.chosen) is not None:
            self.close()
            self.session.go_to(_moment(item))

    def draw(self, canvas: Canvas) -> None:
        review = self.review
        if not review.chances:
            self._draw_progress(canvas, _("Working out each player's chances…"))
            return
        roomy = canvas.height >= 30
        rows, detail = (LIST_ROWS + 3, 8) if roomy else (LIST_ROWS, 3)
        # An odd number of rows has one for 50%.
        height = (canvas.height - rows - detail - 3 - roomy) | 1
        self._draw_chart(canvas.sub(height=height))
        below = canvas.sub(1, height, canvas.width - 2)
        draw_tabs(below, [(tab, _(tab)) for tab in TABS], self.tab, self._open_tab)
        body = below.sub(0, 1 + roomy)
        if self.tab == DECISIONS and not review.done:
            self._draw_progress(body, _("Asking the CPU what it would have done…"))
        elif (item := self.chosen) is None:
            none = {
                TURNING_POINTS: _("No turn changed the chances much."),
                DECISIONS: _("The CPU finds no costly decision."),
            }
            body.centre(2, none[self.tab], "dim")
        else:
            listing = self.listings[self.tab]
            listing.draw(body.sub(height=rows), len(self.items), self._draw_row, self._watch, one_click=False)
            body.put(0, rows, "─" * body.width, "faint")
            self._draw_detail(body.sub(2, rows + 1), item)

    def _draw_progress(self, canvas: Canvas, words: str) -> None:
        middle = canvas.middle(50, 3)
        middle.centre(0, words)
        middle.bar(2, self.session.reviewed or 0, "gold")

    def _draw_chart(self, frame: Canvas) -> None:
        review, total = self.review, len(self.review.chances) - 1
        canvas = frame.frame(_("Chance of winning"))
        area = canvas.sub(width=canvas.width - LEGEND - 2)
        lit = None if self.chosen is None else _moment(self.chosen) / max(total, 1)
        plot = draw_chances(area, self.cast, review.chances, lit)
        axis = frame.sub(plot.left - frame.left, frame.height - 1, plot.width)
        listing = self.listings[self.tab]
        columns = [column_of(_moment(item), total + 1, axis.width) for item in self.items]
        for index, x in enumerate(spread(columns, axis.width)):
            style = "bold ink on gold" if index == listing.cursor else "bold dim"
            axis.put(x, 0, _letter(index), style, partial(setattr, listing, "cursor", index))
        legend = canvas.sub(canvas.width - LEGEND)
        legend.right(0, Line(pad(_("luck"), 6, "right"), pad(_("choice"), 7, "right")), "dim")
        for seat, before in enumerate(review.chances[0]):
            luck, choice = review_words.luck_and_choice(before, review.luck[seat], review.choice[seat])
            legend.put(0, 1 + seat, self.cast.label(seat))
            legend.right(1 + seat, Line(pad(luck, 6, "right"), pad(choice, 7, "right")))

    def _draw_row(self, row: Canvas, index: int) -> None:
        item, review = self.items[index], self.review
        round_ = say("Round {round}", round=review.match.state_at(_moment(item)).round)
        x = row.put(
            0,
            0,
            Line(
                styled(_letter(index), "gold"),
                " ",
                styled(pad(round_, 13), "dim"),
                pad(self.cast.label(item.seat), 15),
            ),
        )
        if isinstance(item, TurningPoint):
            luck, choice = review_words.luck_and_choice(item.before, item.luck, item.choice)
            x = row.put(x, 0, Line(review_words.swing(item.before, item.after), "   "))
            for name, change in ((_("luck"), luck), (_("choice"), choice)):
                x = row.put(x, 0, Line(styled(name, "dim"), " ", pad(change, 4, "right"), "   "))
        else:
            words = review_words.played(review, self.narrator, item)
            line = Line(pad(review_words.cost(item), 4, "right"), "  ", words)
            if (half := (row.width - x) // 2) >= LEAST_MOVE_CELLS:
                advice = say("CPU: {move}", move=review_words.advised(review, self.narrator, item))
                line = Line(pad(cut(line, half), half + 2), styled(advice, "dim"))
            row.put(x, 0, cut(line, row.width - x))

    def _draw_detail(self, canvas: Canvas, item: TurningPoint | Decision) -> None:
        if isinstance(item, TurningPoint):
            sentences = review_words.story(self.review, self.narrator, item, canvas.height)
        else:
            sentences = review_words.comparison(self.review, self.narrator, item)
        spare, lines = canvas.height - len(sentences), []
        for sentence in sentences:
            rows = wrap(sentence, canvas.width)
            fits = len(rows) - 1 <= spare
            lines += rows if fits else [cut(sentence, canvas.width)]
            spare -= len(rows) - 1 if fits else 0
        canvas.lines(0, lines)


def _letter(index: int) -> str:
    """What marks an item in the list and under the chart."""
    return chr(ord("A") + index)


def _moment(item: TurningPoint | Decision) -> int:
    return item.start if isinstance(item, TurningPoint) else item.at
