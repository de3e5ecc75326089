"""The editor of a trade: a column of goods and cash for each side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tui.kit.buttons import button_rows, keyed
from tui.kit.canvas import Canvas
from tui.kit.field import AmountField
from tui.kit.keys import LEFT, LESS, MORE, NEXT, PREVIOUS, RIGHT, TOGGLE
from tui.kit.listing import Listing
from tui.kit.stack import Stack
from tui.kit.text import wrap
from tui.metropolis.play.keys import CLEAR
from tui.metropolis.play.situation import Item
from tui.metropolis.play.trades import BALANCE, CASH, GOODS, LEAST_PRICE, TradeDraft
from tui.metropolis.table.holdings import draw_item
from tui.metropolis.table.panels.base import BoardView, steady_text
from tui.metropolis.table.panels.offer import DealPanel, both
from tui.play.inputs import Amount
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice
from tui.table.tabletop import within
from tui.words.i18n import _
from tui.words.line import Line, styled

VERDICT_ROWS = 2


class TradePanel(DealPanel):
    draft: TradeDraft
    widest = 72

    def __init__(self, view: BoardView, draft: TradeDraft) -> None:
        super().__init__(view, draft)
        self.focus, self.field = 1, AmountField()
        self._listings: dict[int, Listing] = {}

    def _items(self, side: int) -> list[Item]:
        return [option.value for option in self.question[GOODS[side]].options]

    def _listing(self, side: int) -> Listing:
        """Its cursor starts on what is in the deal, or else on what would complete a colour."""
        if (seat := self.draft.seats[side]) not in self._listings:
            first = self.draft.goods(side) or self.draft.sought(side)
            self._listings[seat] = Listing(
                next((n for n, it in enumerate(self._items(side)) if it in first), 0)
            )
        return self._listings[seat]

    def _current(self, side: int) -> Item | None:
        items = self._items(side)
        return items[min(self._listing(side).cursor, len(items) - 1)] if items else None

    def _cash(self) -> Amount:
        """Cash goes to the column of the cursor, unless only that column has items, which it then buys."""
        side = self.focus ^ bool(self.draft.goods(self.focus) and not self.draft.goods(1 - self.focus))
        amount: Amount = self.question[CASH[side if CASH[side] in self.question else 1 - side]]
        return amount

    def cursor(self) -> int | None:
        item = self._current(self.focus)
        return item if isinstance(item, int) else None

    def choose_square(self, square: int) -> bool:
        if (side := self.draft.toggle_deed(square)) is not None:
            self.table.redraw()
            self.focus, self._listing(side).cursor = side, self._items(side).index(square)
        return side is not None

    # Drawing

    def parts(self, stack: Stack) -> None:
        longest = max(len(player.deeds) + len(player.cards) for player in self.game.players)
        buttons, more = self.buttons(), [*self.buttons(), self.question[BACK.id]]
        stack.targets(both(self._draw_heading))
        stack.gap()
        stack.targets(both(self._draw_items), max(longest, 5) + 2, 2, grows=True)
        stack.gap()
        stack.targets(both(self._draw_cash))
        self.outcome_part(stack)
        stack.gap()
        steady_text(stack, VERDICT_ROWS, *self.draft.verdict())
        # The footer always has the way back, so it is a button only if that costs no row.
        stack.buttons(buttons if button_rows(more, stack.width)[1:] else more)

    def _draw_heading(self, canvas: Canvas, side: int) -> None:
        heading = self.draft.heading(side)
        if side and "partner" in self.question:
            turn = partial(self.question["partner"].turn, 1)
            if canvas.height > 1:
                canvas.fill("raised").on_click(turn).right(1, Line(_("other player"), " ▸"), "gold")
            else:
                switch = Line(" ", styled(NEXT.cap, "bold gold"), " ▸ ", style="on raised")
                canvas = canvas.sub(width=canvas.right(0, switch, click=turn))
        canvas.put(0, 0, within(heading, canvas.width))

    def _draw_items(self, canvas: Canvas, side: int) -> None:
        goods, items, sought = self.question[GOODS[side]], self._items(side), self.draft.sought(side)
        canvas.on_click(partial(self._turn_to, side))

        def draw_row(row: Canvas, number: int) -> None:
            chosen, star = items[number] in goods.value, styled("★" * (items[number] in sought), "bold gold")
            row.put(0, row.height - 1, "[x]" if chosen else "[ ]", "bold gold" if chosen else "dim")
            draw_item(row.sub(4 * (row.height == 1)), self.game, items[number], "bold" * chosen, star)

        toggle = partial(self._toggle, side)
        self._listing(side).draw(canvas, len(items), draw_row, toggle, focused=side == self.focus)
        rest = canvas.sub(2, len(items) * canvas.touch)
        if len(left_out := wrap(goods.help or _("No deeds.") * (not items), rest.width)) <= rest.height:
            rest.lines(0, left_out, "dim")

    def _draw_cash(self, canvas: Canvas, side: int) -> None:
        if CASH[side] in self.question:
            amount = self.question[CASH[side]]
            x = 0 if canvas.height > 1 else canvas.put(0, 0, _("Cash"), "dim") + 1
            canvas.on_click(partial(self._turn_to, side))
            self.field.draw(canvas.sub(x), amount, amount is self._cash(), leaps=True)

    # Keys

    def _turn_to(self, side: int) -> None:
        self.focus = side

    def _toggle(self, side: int) -> None:
        self.focus = side
        self.question[GOODS[side]].toggle(self._current(side))

    def _with_goods(self, run: Callable[[], object]) -> None:
        """With nothing ticked, it is about the item under the cursor."""
        if not (self.draft.goods(0) or self.draft.goods(1)):
            self._toggle(self.focus)
        run()

    def typed(self, key: str, text: str | None) -> bool:
        return self.field.typed(self._cash(), key, text)

    def buttons(self) -> list[Choice]:
        buttons = keyed(self.question, LEAST_PRICE.id, BALANCE.id)
        choose = [Choice(CONFIRM, partial(self._toggle, self.focus), _("Choose"))] * (
            not self.question.obvious
        )
        return choose + [
            replace(it, run=partial(self._with_goods, it.run)) if it.key is BALANCE else it for it in buttons
        ]

    def actions(self) -> list[Choice]:
        enter, *others = self.buttons()
        question, cash, partners = self.question, self._cash(), []
        if "partner" in question:
            partners = [
                Choice(NEXT, partial(question["partner"].turn, 1), _("other player")),
                Choice(PREVIOUS, partial(question["partner"].turn, -1), listed=False),
            ]
        return [
            enter,
            Choice(TOGGLE, partial(self._toggle, self.focus), brief=_("pick")),
            Choice(LEFT, partial(self._turn_to, 0), brief=_("side")),
            Choice(RIGHT, partial(self._turn_to, 1), brief=_("side")),
            Choice(MORE, partial(cash.step, 1), brief=_("cash")),
            Choice(LESS, partial(cash.step, -1), brief=_("cash")),
            *partners,
            *others,
            *self._listing(self.focus).actions(),
            question[CLEAR.id],
            question[BACK.id],
        ]
