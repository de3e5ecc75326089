"""The review: the chart of chances above the slips, the players' habits and the turning points."""

from collections.abc import Sequence
from functools import partial

from engine.coach.review import Slip
from engine.coach.swings import Change
from tui.kit.canvas import Canvas
from tui.kit.chart import column_of
from tui.kit.keys import LEFT, NEXT, RIGHT
from tui.kit.listing import Listing, Scroller
from tui.kit.page import Page
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import pad, wrap, wrap_all
from tui.play.keys import BACK
from tui.play.questions import Choice
from tui.play.replay import review_words
from tui.play.replay.review import Reviewing, moment_of
from tui.replay.chances import draw_chances
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import percent, say

SLIPS, PLAYERS, TURNING_POINTS = TABS = (N_("Slips"), N_("Players"), N_("Turning points"))
LEAST_LIST_ROWS = 3
DETAIL_ROWS = 5
"""At least, so that the list seldom changes its height."""
NAME_CELLS, FIGURE_CELLS = 14, 7


def _swing(before: float, after: float) -> Line:
    return Line(pad(percent(before), 4, "right"), " → ", styled(pad(percent(after), 4, "right"), "bold"))


class ReviewPage(Page):
    draft: Reviewing

    def __init__(self, draft: Reviewing) -> None:
        super().__init__(draft)
        self.review, self.narrator, self.cast = draft.review, draft.narrator, draft.narrator.cast
        self.listings, self.scroller = {tab: Listing() for tab in TABS}, Scroller()
        self.tab = TURNING_POINTS if isinstance(draft.last_seen, Change) else SLIPS
        self.listings[self.tab].cursor = next(
            (at for at, it in enumerate(self.items) if it is draft.last_seen), 0
        )

    def heading(self) -> Words:
        return Line(_("Review"), "  ", styled(_(self.review.match.game.title), "text"))

    def status(self) -> Words:
        return "" if self.review.done else say("working: {share}", share=percent(self.draft.share))

    @property
    def items(self) -> Sequence[Slip | Change]:
        if self.tab == SLIPS:
            return self.review.slips
        return self.review.turning_points if self.tab == TURNING_POINTS else []

    @property
    def chosen(self) -> Slip | Change | None:
        return items[min(self.listings[self.tab].cursor, len(items) - 1)] if (items := self.items) else None

    def _open_tab(self, tab: str) -> None:
        self.tab = tab

    def actions(self) -> list[Choice]:
        later, earlier = (turned(TABS, self.tab, step) for step in (1, -1))
        moving = self.listings[self.tab].actions() if self.items else []
        return [
            *self.draft.choices_at(self.chosen),
            Choice(NEXT, partial(self._open_tab, later), _(later)),
            *(self.scroller.needed_actions() if self.tab == PLAYERS else moving),
            Choice(LEFT, partial(self._open_tab, earlier), _(earlier), listed=False),
            Choice(RIGHT, partial(self._open_tab, later), _(later), listed=False),
            Choice(BACK, self.close),
        ]

    def _see(self) -> None:
        self.perform(self.draft.choices_at(self.chosen)[0])

    def draw(self, canvas: Canvas) -> None:
        if not self.review.steps:
            self._draw_progress(canvas, _("Working out each player's chances…"))
            return
        # With no room for it here, the lesson is still among the players.
        words = review_words.lesson(self.review, self.narrator, self.draft.seats[0])
        lesson = wrap(words, canvas.width - 2) if words and self.tab != PLAYERS else []
        if 0 < len(lesson) <= canvas.height // 4:
            canvas.sub(1).lines(0, lesson)
            canvas = canvas.sub(0, len(lesson))
        item, seats = self.chosen, len(self.review.totals)
        # An odd number of rows has one for 50%.
        height = 7 if canvas.upright else max(canvas.height * 2 // 5, seats + 3) | 1
        room = canvas.height - 1 - (1 + LEAST_LIST_ROWS) * canvas.touch
        detail = self._detail(item, canvas.width - 2, room - height) if item else []
        if len(detail) > room - height:
            height = 0  # A long trade is shown whole, in the chart's place.
        else:
            self._draw_chart(canvas.sub(height=height))
        below = canvas.sub(1, height, canvas.width - 2)
        draw_tabs(below, [(tab, _(tab)) for tab in TABS], self.tab, self._open_tab)
        body = below.sub(0, canvas.touch)
        if self.tab == PLAYERS:
            self._draw_players(body)
        elif item:
            rows = (body.height - 1 - max(len(detail), DETAIL_ROWS)) // canvas.touch
            rows = max(min(rows, max(len(self.items), 6)), 1) * canvas.touch
            listing, items = self.listings[self.tab], self.items
            draw_row = partial(self._draw_row, items)
            listing.draw(body.sub(height=rows), len(items), draw_row, self._see, one_click=False)
            body.put(0, rows, "─" * body.width, "faint")
            body.lines(rows + 1, detail[: body.height - rows - 1])
        elif self.tab == SLIPS and not self.review.done:
            self._draw_progress(body, _("Judging each decision…"))
        else:
            none = review_words.NO_SLIPS if self.tab == SLIPS else review_words.NO_TURNING_POINTS
            body.sub(2).paragraph(1, _(none), "dim")

    def _draw_progress(self, canvas: Canvas, words: str) -> None:
        middle = canvas.middle(min(canvas.width - 2, 50), 3)
        middle.centre(0, words)
        middle.bar(2, self.draft.share, "gold")

    def _draw_chart(self, frame: Canvas) -> None:
        review, chosen, moments = self.review, self.chosen, len(self.review.steps)
        canvas = frame.frame(_("Chance of winning"))
        if not frame.upright:
            canvas = canvas.sub(width=self._draw_legend(canvas) - 2)
        lit = None if chosen is None else moment_of(chosen) / max(moments - 1, 1)
        plot = draw_chances(canvas, self.cast, review.chances, lit)
        axis = frame.sub(plot.left - frame.left, frame.height - 1, plot.width)
        for index, item in sorted(enumerate(self.items), key=lambda entry: entry[1] is chosen):
            colour = review_words.GRADES[item.grade][1] if isinstance(item, Slip) else "dim"
            x, choose = column_of(moment_of(item), moments, axis.width), self.listings[self.tab]
            mark, style = ("▲", "bold gold") if item is chosen else ("┴", colour)
            axis.put(x, 0, mark, style, None if frame.upright else partial(setattr, choose, "cursor", index))

    def _draw_legend(self, canvas: Canvas) -> int:
        """At the right. Returns the x where it begins."""
        totals = self.review.totals
        names = [_("luck"), _("choice"), *[_("clock")] * any(total.clock for total in totals)]
        legend = canvas.sub(left := canvas.width - NAME_CELLS - FIGURE_CELLS * len(names))
        rows = [[styled(name, "dim") for name in names], *map(review_words.parts, totals)]
        for y, row in enumerate(rows):
            legend.right(y, Line(*(pad(cell, FIGURE_CELLS, "right") for cell in row[: len(names)])))
        legend.lines(1, (self.cast.label(total.seat) for total in totals))
        return left

    def _draw_players(self, canvas: Canvas) -> None:
        review, lines = self.review, list[Line]()
        for seat in self.draft.seats:
            first, *habits = review_words.report(review, self.narrator, seat)
            lines += [Line(), *wrap(first, canvas.width - 2)]
            lesson = filter(None, [review_words.lesson(review, self.narrator, seat)])
            for words in [*lesson, *habits, styled(review_words.split(review.totals[seat]), "dim")]:
                lines += [Line("  ", line) for line in wrap(words, canvas.width - 4)]
        self.scroller.draw_lines(canvas, lines)

    def _draw_row(self, items: Sequence[Slip | Change], row: Canvas, index: int) -> None:
        item = items[index]
        state = self.review.match.state_at(moment_of(item))
        round_ = styled(pad(say("Round {round}", round=state.round), 12), "dim")
        head = Line(round_, pad(self.cast.label(item.seat), NAME_CELLS + 1))
        if isinstance(item, Slip):
            head = Line(head, pad(review_words.grade(item), 8), pad(review_words.cost(item), 3, "right"))
            words = self.narrator.move(state, item.played)
        else:
            head, words = Line(head, _swing(item.before, item.after)), review_words.split(item)
        row.fold(Line(head, "  ", words), head, words)

    def _detail(self, item: Slip | Change, width: int, room: int) -> list[Line]:
        """A slip is whole even if that takes more than the room."""
        review, narrator = self.review, self.narrator
        if isinstance(item, Slip):
            lines = wrap_all(review_words.comparison(review, narrator, item), width)
            before = wrap_all(review_words.situation(review, narrator, item), width)
            return [*before, *lines] if len(before) + len(lines) <= min(room, DETAIL_ROWS + 1) else lines
        stories = (review_words.story(review, narrator, item, most) for most in range(room, 0, -1))
        return next((rows for story in stories if len(rows := wrap_all(story, width)) <= room), [])
