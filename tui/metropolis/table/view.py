"""The Metropolis table: what is drawn where, and which panel asks what."""

from collections.abc import Callable, Iterator
from typing import Any

from engine.core.facts import Event
from engine.core.protocols import Move
from metropolis import State, events
from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, RIGHT
from tui.metropolis.play.banners import banner_for
from tui.metropolis.play.buying import Bid, Buying
from tui.metropolis.play.debts import BankruptcyDraft, DebtDraft, HelpDraft
from tui.metropolis.play.lighting import named_squares
from tui.metropolis.play.names import bank_stock
from tui.metropolis.play.offers import OfferDraft
from tui.metropolis.play.planning import PlanDraft
from tui.metropolis.play.skins import skin
from tui.metropolis.play.trades import TradeDraft
from tui.metropolis.play.turns import RollAgain, Turn
from tui.metropolis.table.layout import Layout, lay_out
from tui.metropolis.table.middle import draw_middle
from tui.metropolis.table.panels import debt, offer, trade
from tui.metropolis.table.panels.assets import AssetsPanel
from tui.metropolis.table.panels.auction import AuctionPanel
from tui.metropolis.table.panels.base import BoardView, LookingPanel, MetropolisPanel
from tui.metropolis.table.panels.inspector import Inspector
from tui.metropolis.table.panels.opening import DealtPanel, OrderPanel, WelcomePanel
from tui.metropolis.table.panels.overview import Overview
from tui.metropolis.table.panels.turn import BuyingPanel, TurnPanel
from tui.metropolis.table.panels.waiting import WaitingPanel
from tui.metropolis.table.result import MetropolisResult
from tui.metropolis.table.ring import Ring, faces_of, flank
from tui.metropolis.table.sidebar import draw_sidebar
from tui.metropolis.table.upright import draw_upright, lay_out_upright, rows_above_panel
from tui.play.keys import Key
from tui.play.questions import Choice, Draft
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

OVERVIEW = Key("metropolis.overview", "o", N_("players"))
INSPECT = Key("metropolis.inspect", "v", N_("look around"))

_PANELS: dict[type[Draft], Callable[[BoardView, Any], MetropolisPanel]] = {
    Turn: TurnPanel,
    RollAgain: MetropolisPanel,
    Buying: BuyingPanel,
    Bid: AuctionPanel,
    PlanDraft: AssetsPanel,
    TradeDraft: trade.TradePanel,
    OfferDraft: offer.OfferPanel,
    DebtDraft: debt.DebtPanel,
    HelpDraft: debt.HelperPanel,
    BankruptcyDraft: debt.BankruptcyPanel,
}
_AUTOMATIC = (
    events.CardCollected,
    events.CardDrawn,
    events.CardPaid,
    events.Dealt,
    events.GameEnded,
    events.Jailed,
    events.OrderRolled,
    events.OrderSettled,
    events.OrderTied,
    events.PotGrew,
    events.PotTaken,
    events.RentPaid,
    events.RentWaived,
    events.SalaryPaid,
    events.SnakeEyesPaid,
    events.TaxPaid,
)


class MetropolisView(BoardView):
    hurry = 0.15

    def __init__(self, table: Tabletop) -> None:
        super().__init__(table)
        self.ring = Ring(table.cast)
        self._waiting = WaitingPanel(self)

    @property
    def panel(self) -> MetropolisPanel | None:
        panel = self.table.panel
        if panel is self._waiting:
            return self._waiting.follow()
        return panel if isinstance(panel, MetropolisPanel) else None

    # Drawing

    def layout(self, canvas: Canvas) -> Layout:
        if canvas.upright:
            return lay_out_upright(canvas.width, rows_above_panel(canvas, self))
        return lay_out(canvas.width, canvas.height, len(self.game.order))

    def draw(self, canvas: Canvas) -> None:
        table, game, panel = self.table, self.game, self.panel
        layout = self.layout(canvas)
        lit = {*(panel.lit() if panel else ()), *([] if game.for_sale is None else [game.for_sale])}
        lit |= named_squares(table.session)
        if self.motion.walker is not None:
            lit.add(self.motion.at[self.motion.walker])
        if layout.squares:
            faces = faces_of(panel.preview() if panel else game, self.motion, lit, table.session.own_seat)
            self.ring.draw(canvas, layout.squares, faces, table.app.palette.theme, self._square_clicked)
        if canvas.upright:
            draw_upright(canvas, self, layout)
            return
        if panel and (cursor := panel.cursor()) is not None:
            flank(canvas, cursor, layout.squares[cursor], "▸", "◂")
        if layout.sidebar:
            draw_sidebar(canvas.sub(*layout.sidebar), self)
        if layout.log:
            table.draw_log(canvas.sub(*layout.log))
        draw_middle(canvas.sub(*layout.middle), self, layout)

    def subtitle(self) -> Words:
        return "" if self.table.upright else skin().title

    def status(self) -> Words:
        game = self.game
        if game.time_called and game.phase != "over":
            progress = styled(say("last turn"), "bold bad")
        elif game.max_rounds:
            progress = say("round {round} of {rounds}", round=game.round, rounds=game.max_rounds)
        else:
            progress = say("round {round}", round=game.round)
        timed = self.table.session.seconds_left() is not None
        crowded = self.table.upright or (self.table.app.size[0] < 100 and timed)
        return progress if crowded or self.table.session.status() else Line(progress, "  ", bank_stock(game))

    # Asking

    def welcome(self) -> TablePanel | None:
        return WelcomePanel(self) if self.game.phase == "order" else None

    def panel_for(self, draft: Draft) -> TablePanel | None:
        return kind(self, draft) if (kind := _PANELS.get(type(draft))) else None

    def waiting(self) -> TablePanel:
        return self._waiting

    def result(self) -> TablePanel:
        return MetropolisResult(self)

    def actions(self) -> list[Choice]:
        table = self.table
        found = [] if table.panels else self.asker.floor_choices()
        if not isinstance(table.panel, Overview):
            found.append(Choice(OVERVIEW, self.open_overview))
        if not isinstance(table.panel, Inspector):
            found.append(Choice(INSPECT, self.inspect, brief=_("look")))
            found += [Choice(key, self.inspect, say("look around"), listed=False) for key in (LEFT, RIGHT)]
        return found

    def open_overview(self) -> None:
        self._look(Overview(self))

    def inspect(self, square: int | None = None) -> None:
        game = self.game
        self._look(Inspector(self, self.motion.at[game.turn] if square is None else square))

    def _look(self, panel: MetropolisPanel) -> None:
        if isinstance(self.table.panel, LookingPanel):
            self.table.panel.close()
        self.table.open_panel(panel)

    def _square_clicked(self, square: int) -> None:
        if not (self.panel and self.panel.choose_square(square)):
            self.inspect(square)

    # Motion

    def begin_move(self, before: State, move: Move) -> None:
        self.motion.start_from(before)

    def animate(self, event: Event) -> Iterator[float]:
        table = self.table
        at_home = table.session.assists and table.session.seats
        if isinstance(event, events.OrderSettled) and at_home:
            table.open_panel(OrderPanel(self, holds=True))
        elif isinstance(event, events.Dealt) and table.state.phase != "deal" and at_home:
            table.open_panel(DealtPanel(self, holds=True))
        elif isinstance(event, events.GameEnded):
            table.sound("win")
            table.banner = table.banner if self.has_news else None
        # A turn's banner must not wipe away the news that ended the turn before.
        if (banner := banner_for(event, self.narrator)) and not (
            self.has_news and isinstance(event, events.TurnBegan)
        ):
            table.announce(*banner)
        return self.motion.play(event)

    def is_automatic(self, event: Event) -> bool:
        return isinstance(event, _AUTOMATIC) or (isinstance(event, events.Moved) and event.how != "dice")

    def end_move(self) -> None:
        self.motion.start_from(self.table.state)

    def reset(self) -> None:
        self.motion.reset()
