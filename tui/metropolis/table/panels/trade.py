"""Drawing up a trade, a counter-offer, a debtor's offer or a helper's pledge."""

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.core.protocols import Seat
from metropolis import Bundle, View, moves
from metropolis.bots.player import Cpu
from metropolis.chapters.terms import Terms
from metropolis.refusals import PriceTooLow
from tui.kit.buttons import button_rows
from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, LESS, MORE, NEXT, PREVIOUS, RIGHT, TOGGLE
from tui.kit.text import cut
from tui.metropolis.play.holdings import Item
from tui.metropolis.play.trades import (
    balance,
    before_offer,
    least_price,
    possible_partners,
    pricing_cpu,
    relief_line,
)
from tui.metropolis.table.holdings import draw_item
from tui.metropolis.table.panels.base import CLEAR, SidePanel, fitted
from tui.metropolis.table.panels.trade_outcome import OUTCOME_ROWS, columns, draw_outcome
from tui.metropolis.table.panels.trade_side import TradeSide
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView

BALANCE = Key("metropolis.ask-price", "a", N_("Balance this deal"))
LEAST_PRICE = Key("metropolis.least-price", "m", N_("Least legal price"))

VERDICT_ROWS = 2


class TradePanel(SidePanel):
    help_topic = "trade"

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view, seat)
        self.answer: Line | None = None
        self.focus = 1
        self.countered = self.game.offer
        if offer := self.countered:
            self._deal(offer.seat, offer.get, offer.give)
        elif offer := self._just_declined():
            self._deal(offer.to, offer.give, offer.get)
        else:
            self._deal(max(self._partners(), key=self._promise), Bundle(), Bundle())

    def _promise(self, partner: Seat) -> tuple[bool, bool]:
        """The editor opens with whoever could complete a colour for the player, or else has anything."""
        side = TradeSide(self.game, partner, self.seat, Bundle())
        return bool(side.sought), bool(side.items)

    def _just_declined(self) -> moves.Offer | None:
        """The player's own offer, if it has just been declined, so that it can be improved."""
        shown = self.table.session.shown
        match [move for _state, move in self.table.match.history[max(shown - 2, 0) : shown]]:
            case [moves.Offer() as offer, moves.Decline()] if offer.seat == self.seat:
                return offer
        return None

    def _partners(self) -> tuple[Seat, ...]:
        return (self.countered.seat,) if self.countered else possible_partners(self.game, self.seat)

    def _deal(self, partner: Seat, give: Bundle, get: Bundle) -> None:
        self.sides = (
            TradeSide(self.game, self.seat, partner, give),
            TradeSide(self.game, partner, self.seat, get),
        )
        for index, side in enumerate(self.sides):
            side.cash.changed = partial(self._cash_changed, index)
        self.answer = None

    def refit(self) -> None:
        own, other = self.sides
        partners = self._partners()
        self._deal(other.seat if other.seat in partners else partners[0], own.bundle, other.bundle)

    def _terms(self) -> Terms:
        own, other = self.sides
        return View(before_offer(self.state)).terms(self.seat, other.seat, own.bundle, other.bundle)

    def _is_blank(self) -> bool:
        return not any(side.bundle for side in self.sides)

    def title(self) -> Words:
        if self.game.debt:
            return _("Pledge") if self.game.phase == "rescue" else _("Offer for a rescue")
        return _("Counter-offer") if self.countered else _("Trade")

    def lit(self) -> Collection[int]:
        return [square for side in self.sides for square in side.bundle.squares]

    def cursor(self) -> int | None:
        item = self.sides[self.focus].current
        return item if isinstance(item, int) else None

    def choose_square(self, square: int) -> bool:
        owner = self.game.deed(square).owner
        if owner in self._partners() and owner is not None and owner != self.sides[1].seat:
            self._choose_partner(owner)
        for index, side in enumerate(self.sides):
            if square in side.items:
                side.listing.cursor = side.items.index(square)
                self._toggle(index)
                return True
        return False

    # Drawing

    def size(self, width: int, height: int) -> tuple[int, int]:
        longest = max(len(player.deeds) + len(player.cards) for player in self.game.players)
        if self.page.upright:
            return width, min(max(longest, 3) * self.touch + 18, height)
        return min(width, 72), min(max(longest, 5) + OUTCOME_ROWS + VERDICT_ROWS + 8, height)

    def draw(self, canvas: Canvas) -> None:
        terms = self._terms()
        verdict_rows, outcome_rows = VERDICT_ROWS + canvas.upright, OUTCOME_ROWS + 2 * canvas.upright
        end = self.draw_buttons(canvas, self._with_way_back(canvas.width)) - verdict_rows
        y = end
        for line in [self.answer] if self.answer else self._verdict(terms):
            y = canvas.lines(y, fitted(line, canvas.width, end + verdict_rows - y))
        gap = int(canvas.height > 16)
        for index, column in enumerate(columns(canvas.sub(height=end - gap))):
            side, cash_row = self.sides[index], column.height - outcome_rows - canvas.touch
            column.on_click(partial(self._turn_to, index))
            self._draw_heading(column, index)
            self._draw_items(column.sub(0, 1 + gap, height=cash_row - 1 - 2 * gap), index)
            x = 0 if canvas.upright else column.put(0, cash_row, _("Cash"), "dim") + 1
            side.cash.draw(column, x, cash_row, side is self._paying_side(), leaps=True)
            draw_outcome(
                column.sub(0, cash_row + canvas.touch), View(before_offer(self.state)), terms, side.seat
            )

    def _with_way_back(self, width: int) -> list[Choice]:
        """The footer always has the way back, so it is a button only if that costs no row."""
        buttons = self.buttons()
        more = [*buttons, Choice(BACK, self.close)]
        return more if len(button_rows(more, width)) == 1 and not self.page.upright else buttons

    def _draw_heading(self, column: Canvas, index: int) -> None:
        heading = self.say("{seat:player} gives", seat=self.sides[index].seat)
        if index and len(self._partners()) > 1 and column.upright:
            column.sub(height=column.touch).fill("raised").on_click(partial(self._next_partner, 1))
            column.right(1, Line(_("other player"), " ▸"), "gold")
        elif index and len(self._partners()) > 1:
            switch = Line(" ", styled(NEXT.cap, "bold gold"), " ▸ ", style="on raised")
            heading = cut(heading, column.right(0, switch, click=partial(self._next_partner, 1)))
        column.put(0, 0, cut(heading, column.width))

    def _draw_items(self, canvas: Canvas, index: int) -> None:
        side = self.sides[index]
        if not side.items:
            canvas.put(2, 0, _("No deeds."), "dim")

        def draw_row(row: Canvas, number: int) -> None:
            item = side.items[number]
            chosen, barred = item in side.chosen, self._why_not_give(side, item) is not None
            row.put(0, 0, "[x]" if chosen else " - " if barred else "[ ]", "bold gold" if chosen else "dim")
            star = styled("★" * (item in side.sought), "bold gold")
            draw_item(row.sub(4), self.game, item, "bold" if chosen else "dim" if barred else "", star)

        side.listing.draw(
            canvas, len(side.items), draw_row, partial(self._toggle, index), focused=index == self.focus
        )

    def _verdict(self, terms: Terms) -> list[Line]:
        if self._is_blank():
            advice = [styled(_("Choose what changes hands, and type any cash."), "dim")]
            if any(side.sought for side in self.sides):
                advice.append(styled(_("A lot marked ★ would complete a colour."), "dim"))
            return advice
        if terms.refusal is None:
            legal = styled(_("✓ This is a legal trade."), "good")
            return [legal, relief_line(self.game, terms)] if self.game.debt else [legal]
        why = styled(Line("✗ ", self.view.narrator.tell(terms.refusal)), "bad")
        if (least := least_price(terms)) and not isinstance(terms.refusal, PriceTooLow):
            return [why, self.say("The least legal price is {least:money}.", least=least[1])]
        return [why]

    # Keys

    def _why_not_give(self, side: TradeSide, item: Item) -> Line | None:
        reason = self.game.why_not_trade(side.seat, item) if isinstance(item, int) else None
        return None if reason is None else self.view.narrator.tell(reason)

    def _toggle(self, index: int) -> None:
        self.focus, side = index, self.sides[index]
        if (item := side.current) is not None:
            refusal = None if item in side.chosen else self._why_not_give(side, item)
            self.answer = refusal and styled(refusal, "bad")
            if not refusal:
                side.chosen ^= {item}

    def _cash_changed(self, index: int) -> None:
        self.answer = None
        if self.sides[index].cash.value:
            self.sides[1 - index].cash.set(0)

    def _set_cash(self, index: int, amount: int) -> None:
        self.sides[index].cash.set(amount)
        self._cash_changed(index)

    def _turn_to(self, index: int) -> None:
        self.focus = index

    def _choose_partner(self, partner: Seat) -> None:
        self._deal(partner, self.sides[0].bundle, Bundle())

    def _next_partner(self, step: int) -> None:
        partners = self._partners()
        self._choose_partner(partners[(partners.index(self.sides[1].seat) + step) % len(partners)])

    def _saving_price(self, terms: Terms) -> tuple[int, int] | None:
        """In a debt, the helper's side, and the cash with which this deal alone would be enough."""
        debt, short = self.game.debt, self.game.shortfall - terms.relief
        if debt is None or terms.refusal or short <= 0:
            return None
        index = int(debt.debtor == self.seat)
        amount = self.sides[index].cash.value + short
        return (index, amount) if amount in (terms.pay, terms.ask)[index] else None

    def _balance(self, cpu: Cpu[Any]) -> None:
        """With nothing ticked, it prices the item under the cursor."""
        own, other = self.sides
        if not (own.chosen or other.chosen):
            self._toggle(self.focus)
            if self.answer:
                return
        deal = (self.seat, other.seat, own.bundle, other.bundle)
        cash, self.answer = balance(self.table.session, cpu, *deal)
        if cash is not None:
            own.cash.set(max(cash, 0))
            other.cash.set(max(-cash, 0))

    def typed(self, key: str, text: str | None) -> bool:
        self.answer = None
        return self._paying_side().cash.typed(key, text)

    def _paying_side(self) -> TradeSide:
        """Cash goes to the column of the cursor, unless only that column has items, which it then buys."""
        side, other = self.sides[self.focus], self.sides[1 - self.focus]
        return other if side.chosen and not other.chosen else side

    def buttons(self) -> list[Choice]:
        terms = self._terms()
        first = [moves.Decline(self.seat)] if self.countered else []
        why_not = None if terms.refusal is None else self.view.narrator.tell(terms.refusal)
        label = _("Pledge") if self.game.phase == "rescue" else _("Send offer")
        buttons = [
            Choice(CONFIRM, partial(self.submit, *first, terms.move), label, why_not=why_not, commits=True)
        ]
        if self._is_blank() and self.sides[self.focus].current is not None:
            buttons = [Choice(CONFIRM, partial(self._toggle, self.focus), _("Choose"))]
        if least := least_price(terms) or self._saving_price(terms):
            label = str(self.say("Set {least:money}", least=least[1]))
            buttons.append(Choice(LEAST_PRICE, partial(self._set_cash, *least), label))
        if not self.game.debt and (cpu := pricing_cpu(self.table.match, self.sides[1].seat)):
            buttons.append(Choice(BALANCE, partial(self._balance, cpu)))
        return buttons

    def actions(self) -> list[Choice]:
        send, *others = self.buttons()
        cash, many = self._paying_side().cash, len(self._partners()) > 1
        partners = [
            Choice(NEXT, partial(self._next_partner, 1), _("other player")),
            Choice(PREVIOUS, partial(self._next_partner, -1), listed=False),
        ]
        return [
            send,
            Choice(TOGGLE, partial(self._toggle, self.focus), brief=_("pick")),
            Choice(LEFT, partial(self._turn_to, 0), brief=_("side")),
            Choice(RIGHT, partial(self._turn_to, 1), brief=_("side")),
            Choice(MORE, partial(cash.step, 1), brief=_("cash")),
            Choice(LESS, partial(cash.step, -1), brief=_("cash")),
            *(partners if many else []),
            *others,
            *self.sides[self.focus].listing.actions(),
            Choice(CLEAR, partial(self._deal, self.sides[1].seat, Bundle(), Bundle())),
            Choice(BACK, self.close),
        ]
