"""What Metropolis asks of a player, in each phase."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.core.protocols import Seat
from tui.metropolis.play.buying import Bid, Buying
from tui.metropolis.play.debts import DebtDraft, HelpDraft
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.keys import ASSETS, TRADE
from tui.metropolis.play.offers import OfferDraft
from tui.metropolis.play.planning import PlanDraft
from tui.metropolis.play.queries import Queries
from tui.metropolis.play.trades import TradeDraft
from tui.metropolis.play.turns import RollAgain, Turn
from tui.play.questions import Choice, Draft
from tui.words.i18n import _

_DECISIONS: dict[str, Callable[[FloorAsker, Seat], Draft]] = {
    "turn": Turn,
    "again": RollAgain,
    "buy": Buying,
    "auction": Bid,
    "settle": PlanDraft,
    "offer": OfferDraft,
    "debt": DebtDraft,
    "rescue": HelpDraft,
}


class MetropolisAsker(FloorAsker):
    def ask(self, seat: Seat) -> Draft:
        return _DECISIONS[self.state.phase](self, seat)

    def choices(self) -> list[Choice]:
        choices = [replace(it, listed=False) for it in self.floor_choices()]
        if choices and self.session.asking is None:
            for key, kind in ((ASSETS, PlanDraft), (TRADE, TradeDraft)):
                choices.append(Choice(key, partial(self.ask_floor_for, kind), help=_(key.name), listed=False))
        return choices

    def queries(self) -> list[Choice]:
        return [*Queries(self).all(), *super().queries()]
